package dev.tufa.duckdb.database.dialect;

import com.google.common.base.Strings;
import dev.tufa.duckdb.database.Kinds;
import dev.tufa.planner.engine.Column;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB. Values are selected in forms that no option of a driver changes. */
final class MySql extends Dialect implements Storage {
  private static final String AS_TEXT = "CAST(%s AS CHAR)";

  /** MySQL's own driver, and not MariaDB's. */
  private final boolean oracleDriver;

  MySql(boolean oracleDriver) {
    super("`");
    this.oracleDriver = oracleDriver;
  }

  @Override
  public String usualSchema(Connection connection) throws SQLException {
    return Strings.nullToEmpty(connection.getCatalog());
  }

  @Override
  public List<String> schemas(Connection connection) throws SQLException {
    try (ResultSet rows = connection.getMetaData().getCatalogs()) {
      return names(rows).stream().filter(MySql::isUsers).toList();
    }
  }

  @Override
  public List<Listed> tables(Connection connection) throws SQLException {
    try (var query = connection.createStatement();
        ResultSet rows =
            query.executeQuery(
                """
                SELECT TABLE_SCHEMA, TABLE_NAME, REPLACE(TABLE_TYPE, 'SYSTEM VERSIONED', 'TABLE') TABLE_TYPE,
                  IF(TABLE_TYPE = 'VIEW', '', TABLE_COMMENT) REMARKS
                FROM information_schema.TABLES
                WHERE TABLE_SCHEMA NOT IN ('mysql', 'sys', 'performance_schema', 'information_schema')
                ORDER BY 1, 2""")) {
      return listed(rows, "TABLE_SCHEMA");
    }
  }

  private static boolean isUsers(String schema) {
    return !schema.matches("mysql|sys|(performance|information)_schema");
  }

  @Override
  ResultSet columns(Connection connection, Listed table) throws SQLException {
    return connection.getMetaData().getColumns(table.schema(), null, table.name(), "%");
  }

  @Override
  public void stream(PreparedStatement query, int limit) throws SQLException {
    if (oracleDriver) {
      query.setFetchSize(Integer.MIN_VALUE);
    } else {
      super.stream(query, limit);
    }
  }

  /** To close a result half way, the drivers would first read all the rest of it. */
  @Override
  public Guard guard(Connection connection, String from, Condition filter) {
    return new Guard() {
      private boolean ended;

      @Override
      public void ended(long rows, long most) {
        ended = true;
      }

      @Override
      public void close() throws SQLException {
        if (!ended) {
          connection.abort(Runnable::run);
        }
      }
    };
  }

  @Override
  public JdbcColumn column(Declared column) {
    String type = column.type().toUpperCase(Locale.ROOT);
    if (type.equals("BIT") && column.digits() > 1) {
      return column.as("DECIMAL(20,0)", ResultSet::getBigDecimal).selected("%s + 0");
    }
    return switch (type) {
      // A TINYINT(1) passes for a truth value, and can hold up to 127.
      case "BOOLEAN", "BIT" ->
          column.as("BOOLEAN", ResultSet::getLong).selected("%s + 0").sensed(Kinds.Kind::ofFlag);
      case "YEAR" -> column.as("INTEGER", ResultSet::getLong).selected("%s + 0");
      // As a FLOAT it would come with six digits.
      case "FLOAT", "FLOAT UNSIGNED" ->
          column.as("FLOAT", ResultSet::getDouble).selected("%s + 0e0");
      case "JSON" -> column.asText("JSON");
      case "DATE", "TIME" -> temporal(column, column.asText(type).selected(AS_TEXT));
      case "DATETIME" -> temporal(column, column.asText("TIMESTAMP").selected(AS_TEXT));
      case "TIMESTAMP" ->
          temporal(
              column,
              column.as("TIMESTAMP WITH TIME ZONE", MySql::instant).selected("UNIX_TIMESTAMP(%s)"));
      default ->
          switch (column.code()) {
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR -> text(column);
            default -> super.column(column);
          };
    };
  }

  /** A zero date, or a TIME of many hours, makes its column a text. */
  private static JdbcColumn temporal(Declared column, JdbcColumn read) {
    UnaryOperator<Object> local = value -> value.toString().replace('T', ' ').replace("Z", "");
    return read.sensed(Kinds.Kind::ofTemporal)
        .compared(Comparison.of(column.sql(), Temporal.class, "?", local));
  }

  /** A constant that the column's character set lacks would be an error. */
  private static JdbcColumn text(Declared column) {
    return column
        .asText("VARCHAR")
        .compared(
            Comparison.of(column.sql(), String.class)
                .when(text -> text.toString().matches("[\\w ./:,@-]*"))
                .orElse(
                    Comparison.of(
                        "CAST(CONVERT(%s USING utf8mb4) AS BINARY)".formatted(column.sql()),
                        String.class)));
  }

  private static @Nullable Object instant(ResultSet rows, int i) throws SQLException {
    BigDecimal seconds = rows.getBigDecimal(i);
    if (seconds == null) {
      return null;
    }
    return seconds.signum() == 0
        ? "0000-00-00 00:00:00"
        : Instant.EPOCH
            .plus(seconds.movePointRight(6).longValueExact(), ChronoUnit.MICROS)
            .toString();
  }

  @Override
  public Stored stored(Column column) {
    return switch (column.typeName()) {
      case "BLOB" -> new Stored("LONGBLOB", "%s");
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS" -> new Stored("DATETIME(6)", TEXT);
      case "TIMESTAMP WITH TIME ZONE" -> new Stored("TIMESTAMP(6) NULL", UTC_TEXT);
      default -> Storage.standard(column, "LONGTEXT", "JSON");
    };
  }

  @Override
  public List<String> create(String table, String columns, String comment) {
    return List.of(
        "CREATE TABLE %s (%s) ENGINE InnoDB CHARACTER SET utf8mb4 COMMENT '%s'"
            .formatted(table, columns, comment));
  }

  @Override
  public boolean rollsBackTables() {
    return false;
  }

  @Override
  public boolean cascades(Connection connection, String schema, String table) throws SQLException {
    try (ResultSet keys = connection.getMetaData().getExportedKeys(schema, null, table)) {
      return keys.next();
    }
  }

  /** Outside strict mode, a value that does not fit is cut with no more than a warning. */
  @Override
  public Guard exact(Connection connection) throws SQLException {
    execute(
        connection,
        "SET @tufa_zone = @@time_zone, @tufa_mode = @@sql_mode, time_zone = '+00:00',"
            + " sql_mode = CONCAT_WS(',', NULLIF(REPLACE(@@sql_mode, 'EMPTY_STRING_IS_NULL', ''), ''), 'STRICT_ALL_TABLES')");
    return () -> execute(connection, "SET time_zone = @tufa_zone, sql_mode = @tufa_mode");
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (var statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
