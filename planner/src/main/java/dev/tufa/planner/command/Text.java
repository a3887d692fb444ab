package dev.tufa.planner.command;

import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.parse.Words;
import java.util.Objects;

/** A command's string, or its one parameter, whose NULL is the empty text. */
public interface Text {
  String value(Desk desk);

  static Text of(String text) {
    return desk -> text;
  }

  static Text read(Words words, String usage) {
    return words.accept("?") ? Text::parameter : of(words.string(usage));
  }

  private static String parameter(Desk desk) {
    var query = (Statement.Query) Parser.parse("SELECT CAST(? AS VARCHAR)");
    try (Rows rows = desk.workspace().query(desk.plan(query, 0).plan())) {
      return rows.next() ? Objects.toString(rows.get(0), "") : "";
    }
  }
}
