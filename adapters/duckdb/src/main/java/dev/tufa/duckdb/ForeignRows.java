package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.Cancellation;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.Table;
import java.sql.JDBCType;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.util.ImmutableBitSet;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** How the rows of a {@link ForeignTable} are copied into the engine, and read there. */
public final class ForeignRows {
  private ForeignRows() {}

  /** What stands for a table until it is copied. It can be described, and fails if it is read. */
  public static String placeholder(Table table) {
    return select(table, ImmutableBitSet.of(), "WHERE error('The table was not fetched')");
  }

  /** The demanded columns of a new table. Its first is there because a table cannot have none. */
  static String layout(Table table, Demand demand) {
    return demand.columns().asList().stream()
        .map(i -> ", c" + i + " " + carrier(table.columns().get(i)))
        .collect(joining("", "(filler BOOLEAN", ")"));
  }

  /** Fills a table of that layout. */
  static void copy(
      ForeignTable table, Demand demand, DuckDBAppender appender, Cancellation cancellation) {
    List<String> carriers =
        demand.columns().asList().stream().map(i -> carrier(table.columns().get(i))).toList();
    table.read(
        demand,
        cancellation,
        row -> {
          cancellation.check();
          try {
            appender.beginRow().appendNull();
            for (int i = 0; i < carriers.size(); i++) {
              append(appender, carriers.get(i), row.get(i));
            }
            appender.endRow();
          } catch (SQLException e) {
            throw EngineErrors.of(e);
          }
        });
  }

  /** The copy, with all of the table's columns in their own types. */
  static String select(Table table, ImmutableBitSet copied, String clauses) {
    List<Column> columns = table.columns();
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                copied.get(i)
                    ? typed("c" + i, columns.get(i))
                    : "CAST(NULL AS " + columns.get(i).typeName() + ")")
        .collect(joining(", ", "(SELECT ", " " + clauses + ")"));
  }

  private static String typed(String carried, Column column) {
    String fromText = "CAST(" + carried + " AS " + column.typeName() + ")";
    String fromJson = "CAST(" + carried + "::JSON AS " + column.typeName() + ")";
    if (column.jdbcType() == JDBCType.ARRAY || column.jdbcType() == JDBCType.STRUCT) {
      return fromJson;
    }
    // A map comes as JSON, or from another DuckDB as {key=value}, which rounds no number.
    return column.typeName().startsWith("MAP(")
        ? "CASE WHEN json_valid(%s) THEN %s ELSE %s END".formatted(carried, fromJson, fromText)
        : fromText;
  }

  private static String carrier(Column column) {
    return switch (column.jdbcType()) {
      case BOOLEAN -> "BOOLEAN";
      case TINYINT, SMALLINT, INTEGER, BIGINT -> "BIGINT";
      case REAL, DOUBLE -> "DOUBLE";
      case VARBINARY -> "BLOB";
      default -> "VARCHAR";
    };
  }

  private static void append(DuckDBAppender appender, String carrier, @Nullable Object value)
      throws SQLException {
    if (value == null) {
      appender.appendNull();
      return;
    }
    switch (carrier) {
      case "BOOLEAN" -> appender.append((boolean) value);
      case "BIGINT" -> appender.append(((Number) value).longValue());
      case "DOUBLE" -> appender.append(((Number) value).doubleValue());
      case "BLOB" -> appender.append((byte[]) value);
      default -> appender.append(value.toString());
    }
  }
}
