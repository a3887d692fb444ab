package dev.tufa.planner.system;

import dev.tufa.planner.command.Command;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.command.Lookup;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.parse.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code DESCRIBE t}, which makes no profile. */
public record Describe(Words.Name name) implements Command {
  private static final String USAGE = "DESCRIBE and a table's name";

  public static Command read(Words words) {
    // A table may itself be called "table", but then it has to be quoted.
    var unused = words.accept("TABLE");
    Words.Name name = words.table(USAGE);
    words.expectEnd(USAGE);
    return new Describe(name);
  }

  @Override
  public List<Column> columns() {
    return Stream.of("column_name", "data_type", "description")
        .map(title -> Column.of(title, "VARCHAR"))
        .toList();
  }

  @Override
  public List<List<Optional<String>>> run(Desk desk) {
    Table table = desk.catalog().described(Lookup.table(name, desk.engine()));
    return table.columns().stream()
        .map(
            column ->
                List.of(
                    Optional.of(column.name()),
                    Optional.of(column.typeName()),
                    table.remarks(column.name())))
        .toList();
  }
}
