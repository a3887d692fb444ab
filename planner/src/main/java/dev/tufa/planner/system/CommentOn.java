package dev.tufa.planner.system;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.tufa.planner.catalog.Describer;
import dev.tufa.planner.catalog.Descriptions;
import dev.tufa.planner.command.Command;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.command.Lookup;
import dev.tufa.planner.command.Text;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.parse.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.util.Util;

/**
 * {@code COMMENT ON … IS}, and {@code COMMENT ON … BY LLM}.
 *
 * @param text gives a person's words once the parameters are known; empty if the LLM is to write
 */
public record CommentOn(Words.Name name, Optional<String> column, Optional<Text> text)
    implements Command {
  private static final String USAGE =
      "COMMENT ON TABLE name or COLUMN table.name, then IS '...', IS NULL or BY LLM";

  public static Command read(Words words) {
    words.expect("ON", USAGE);
    Words.Name name;
    Optional<String> column = Optional.empty();
    if (words.accept("COLUMN")) {
      List<String> names = words.names(USAGE);
      if (names.size() < 2) {
        throw words.misuse(USAGE);
      }
      name =
          new Words.Name(
              Optional.of(String.join(".", Util.skipLast(names, 2)))
                  .filter(schema -> !schema.isEmpty()),
              names.get(names.size() - 2));
      column = Optional.of(Util.last(names));
    } else if (words.accept("TABLE")
        || words.accept("VIEW")
        || words.accept("MATERIALIZED", "VIEW")) {
      name = words.table(USAGE);
    } else {
      throw words.misuse(USAGE);
    }
    var comment =
        new CommentOn(
            name, column, words.accept("BY", "LLM") ? Optional.empty() : Optional.of(text(words)));
    words.expectEnd(USAGE);
    return comment;
  }

  private static Text text(Words words) {
    words.expect("IS", USAGE);
    return words.accept("NULL") ? Text.of("") : Text.read(words, USAGE);
  }

  @Override
  public List<Column> columns() {
    return text.isPresent()
        ? List.of()
        : List.of(Column.of("column_name", "VARCHAR"), Column.of("description", "VARCHAR"));
  }

  @Override
  public List<List<Optional<String>>> run(Desk desk) {
    Table table = Lookup.table(name, desk.engine());
    String subject = column.map(typed -> Lookup.column(typed, table)).orElse(Descriptions.TABLE);
    if (!desk.catalog().isLasting()) {
      desk.meter().warn("With store=none, comments last only until the connection closes.");
    }
    if (text.isPresent()) {
      desk.catalog().descriptionsOf(table).set(subject, text.get().value(desk));
      return List.of();
    }
    List<String> subjects = new ArrayList<>(List.of(subject));
    if (column.isEmpty()) {
      subjects.addAll(Lists.transform(table.columns(), Column::name));
    }
    return new Describer(desk.catalog(), desk.context())
        .describe(table, subjects).entrySet().stream()
            .map(
                saved ->
                    List.of(
                        Optional.ofNullable(Strings.emptyToNull(saved.getKey())),
                        Optional.of(saved.getValue())))
            .toList();
  }
}
