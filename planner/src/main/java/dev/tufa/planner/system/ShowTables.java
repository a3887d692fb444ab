package dev.tufa.planner.system;

import dev.tufa.planner.command.Command;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.parse.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code SHOW TABLES}, which reads none of them. */
public record ShowTables() implements Command {
  private static final String USAGE = "SHOW TABLES, or a query on tufa.tables or tufa.settings";

  public static Command read(Words words) {
    words.expect("TABLES", USAGE);
    words.expectEnd(USAGE);
    return new ShowTables();
  }

  @Override
  public List<Column> columns() {
    return Stream.of("table_schema", "table_name", "kind", "description")
        .map(name -> Column.of(name, "VARCHAR"))
        .toList();
  }

  @Override
  public List<List<Optional<String>>> run(Desk desk) {
    List<Table> tables = desk.engine().tables();
    desk.engine().unreached().forEach(why -> desk.meter().warn("A database is left out. " + why));
    return tables.stream()
        .filter(table -> table.kind() != Table.Kind.SYSTEM)
        .sorted(
            Comparator.comparing(Table::schema)
                .thenComparing(Table::name, String.CASE_INSENSITIVE_ORDER))
        .map(
            table ->
                List.of(
                    Optional.of(table.schema()),
                    Optional.of(table.name()),
                    Optional.of(TableEntry.words(table.kind())),
                    desk.catalog().described(table).remarks()))
        .toList();
  }
}
