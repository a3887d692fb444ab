package dev.tufa.duckdb.database.dialect;

import dev.tufa.planner.engine.Column;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;

/** What a dialect must know for Tufa to save in its database. */
public interface Storage {
  String TEXT = "CAST(%s AS VARCHAR)";
  String UTC_TEXT = "CAST(%s AT TIME ZONE 'UTC' AS VARCHAR)";

  /**
   * How a result's column is stored.
   *
   * @param value what the engine selects, with {@code %s} for the column
   * @param bound turns that into a parameter
   */
  record Stored(String type, String value, String placeholder, UnaryOperator<Object> bound) {
    Stored(String type, String value) {
      this(type, value, "?", same -> same);
    }

    Stored cast() {
      return new Stored(type, value, "CAST(? AS " + type + ")", bound);
    }
  }

  Stored stored(Column column);

  /** The statements that make a table with a comment, which is of letters, digits and blanks. */
  default List<String> create(String table, String columns, String comment) {
    return List.of(
        "CREATE TABLE %s (%s)".formatted(table, columns),
        "COMMENT ON TABLE %s IS '%s'".formatted(table, comment));
  }

  /** If not, making or dropping a table commits. */
  default boolean rollsBackTables() {
    return true;
  }

  /** Whether deleting a table's rows could delete another table's. */
  default boolean cascades(Connection connection, String schema, String table) throws SQLException {
    return false;
  }

  /** Has the session store values as they are given, until the result is closed. */
  default Dialect.Guard exact(Connection connection) throws SQLException {
    return () -> {};
  }

  /** Types that standard SQL has; all others are kept as JSON or text, and lose nothing. */
  static Stored standard(Column column, String text, String json) {
    if (column.typeName().matches("(?s)JSON|MAP\\(.*|STRUCT\\(.*|.*]")) {
      return new Stored(json, "CAST(to_json(%s) AS VARCHAR)");
    }
    return switch (column.jdbcType()) {
      case BOOLEAN -> new Stored("BOOLEAN", "CAST(CAST(%s AS INTEGER) AS VARCHAR)");
      case TINYINT, SMALLINT, INTEGER -> new Stored("INTEGER", TEXT);
      case BIGINT, DATE -> new Stored(column.jdbcType().getName(), TEXT);
      case DECIMAL ->
          new Stored("DECIMAL(%s,%s)".formatted(column.precision(), column.scale()), TEXT);
      case REAL, DOUBLE -> new Stored("DOUBLE PRECISION", "CAST(CAST(%s AS DOUBLE) AS VARCHAR)");
      case TIME -> new Stored("TIME(6)", TEXT);
      case TIMESTAMP -> new Stored(column.typeName().endsWith("_NS") ? text : "TIMESTAMP(6)", TEXT);
      default -> new Stored(text, TEXT);
    };
  }
}
