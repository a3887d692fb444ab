package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import dev.tufa.duckdb.sql.Spelling;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A few rows from memory, as a table. They are read once, when a query first needs them. */
record ListedTable(
    @Override String schema,
    @Override String name,
    @Override List<Column> columns,
    Supplier<String> values)
    implements Table {

  static Table of(
      String schema,
      String name,
      List<Column> columns,
      Supplier<List<List<Optional<String>>>> rows) {
    return new ListedTable(
        schema, name, columns, Suppliers.memoize(() -> values(columns, rows.get())));
  }

  @Override
  public String sql() {
    return values.get();
  }

  /** A first row of NULLs is skipped, and is there because VALUES cannot be empty. */
  private static String values(List<Column> columns, List<List<Optional<String>>> rows) {
    return "(SELECT %s FROM (VALUES %s) OFFSET 1)"
        .formatted(
            IntStream.range(0, columns.size())
                .mapToObj(i -> "CAST(col" + i + " AS " + columns.get(i).typeName() + ")")
                .collect(joining(", ")),
            Stream.concat(
                    Stream.of(Collections.nCopies(columns.size(), Optional.<String>empty())),
                    rows.stream())
                .map(ListedTable::row)
                .collect(joining(", ")));
  }

  private static String row(List<Optional<String>> cells) {
    return cells.stream()
        .map(cell -> cell.map(Spelling::string).orElse("NULL"))
        .collect(joining(", ", "(", ")"));
  }
}
