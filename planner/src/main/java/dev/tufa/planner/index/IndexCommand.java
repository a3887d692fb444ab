package dev.tufa.planner.index;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.operators.index.Index;
import dev.tufa.planner.command.Command;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.command.Lookup;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.parse.Words;
import dev.tufa.planner.validate.View;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.util.Util;

/** {@code CREATE} or {@code DROP SEMANTIC INDEX ON table (column)}. */
public record IndexCommand(boolean creates, boolean lenient, Words.Name table, String column)
    implements Command {
  private static final String USAGE =
      "CREATE SEMANTIC INDEX ON table (column), or DROP SEMANTIC INDEX [IF EXISTS] ON table (column)";

  public static Command read(Words words, boolean creates) {
    words.expect("INDEX", USAGE);
    boolean lenient = creates ? words.accept("IF", "NOT", "EXISTS") : words.accept("IF", "EXISTS");
    words.expect("ON", USAGE);
    Words.Name table = words.table(USAGE);
    words.expect("(", USAGE);
    String column = Util.last(words.names(USAGE));
    words.expect(")", USAGE);
    words.expectEnd(USAGE);
    return new IndexCommand(creates, lenient, table, column);
  }

  @Override
  public List<Column> columns() {
    return creates ? List.of(Column.of("texts", "BIGINT")) : List.of();
  }

  @Override
  public List<List<Optional<String>>> run(Desk desk) {
    Table found = Lookup.table(table, desk.engine());
    if (found instanceof View) {
      throw invalid(
          "A view has no index of its own. Index the table that it reads, and the view will use that.");
    }
    String indexed = Lookup.column(column, found);
    var indexer = new Indexer(desk);
    if (creates) {
      int texts =
          indexer
              .update(found, indexed)
              .orElseThrow(
                  () ->
                      invalid(
                          "Another statement is changing this index. Try again when it has ended."));
      return List.of(List.of(Optional.of(Integer.toString(texts))));
    }
    Index index = indexer.of(found, indexed);
    if (index.exists()) {
      index.drop();
    } else if (!lenient) {
      throw invalid(
          "There is no semantic index on %s (%s). Add IF EXISTS to let that pass."
              .formatted(found.name(), indexed));
    }
    return List.of();
  }

  private static TufaException invalid(String message) {
    return new TufaException(ErrorCode.INVALID_QUERY, message);
  }
}
