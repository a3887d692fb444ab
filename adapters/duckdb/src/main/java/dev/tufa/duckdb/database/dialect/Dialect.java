package dev.tufa.duckdb.database.dialect;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.tufa.duckdb.database.Kinds;
import dev.tufa.planner.engine.Table;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What holds for any JDBC database. The subclasses know better about their own makes. */
public class Dialect {
  private static final int FETCH_ROWS = 1_024;
  private static final int MICROSECOND_DIGITS = 6;

  private final String quote;

  /** Watches over a streamed result. It is closed before the result is. */
  public interface Guard extends AutoCloseable {
    /** The result came to its end after so many rows, of at most so many that were asked for. */
    default void ended(long rows, long most) throws SQLException {}

    @Override
    void close() throws SQLException;
  }

  Dialect(String quote) {
    this.quote = quote;
  }

  public static Dialect of(Connection connection) throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    return switch (metadata.getDatabaseProductName()) {
      case "PostgreSQL" -> new Postgres();
      case "MySQL", "MariaDB" -> new MySql(metadata.getDriverName().startsWith("MySQL"));
      case "SQLite" -> new Sqlite();
      case "DuckDB" -> new DuckDbFile();
      default -> new Dialect(metadata.getIdentifierQuoteString().strip());
    };
  }

  public String quoted(String word) {
    return quote + word.replace(quote, quote + quote) + quote;
  }

  public String quoted(String schema, String table) {
    return (schema.isEmpty() ? "" : quoted(schema) + ".") + quoted(table);
  }

  /** Where an unqualified name leads. */
  public String usualSchema(Connection connection) throws SQLException {
    return connection.getMetaData().supportsSchemasInDataManipulation()
        ? Strings.nullToEmpty(connection.getSchema())
        : "";
  }

  public List<String> schemas(Connection connection) throws SQLException {
    try (ResultSet rows = connection.getMetaData().getSchemas(connection.getCatalog(), "%")) {
      return names(rows);
    }
  }

  public List<Listed> tables(Connection connection) throws SQLException {
    try (ResultSet rows =
        connection.getMetaData().getTables(connection.getCatalog(), null, "%", null)) {
      return listed(rows, "TABLE_SCHEM");
    }
  }

  /** The comments on a table's columns, by their names. */
  public Map<String, String> comments(Connection connection, Listed table) throws SQLException {
    Map<String, String> comments = new HashMap<>();
    try (ResultSet rows = columns(connection, table)) {
      while (rows.next()) {
        // Names are taken as patterns, which may match others.
        if (table.name().equals(rows.getString("TABLE_NAME"))) {
          comments.put(
              rows.getString("COLUMN_NAME"), Strings.nullToEmpty(rows.getString("REMARKS")));
        }
      }
    }
    return comments;
  }

  ResultSet columns(Connection connection, Listed table) throws SQLException {
    return connection
        .getMetaData()
        .getColumns(
            connection.getCatalog(), Strings.emptyToNull(table.schema()), table.name(), "%");
  }

  public void setReadOnly(Connection connection, boolean readOnly) throws SQLException {
    try {
      connection.setReadOnly(readOnly);
    } catch (SQLFeatureNotSupportedException onlyAHint) {
      // Nothing but SELECT is sent in any case.
    }
  }

  /** Whether LIMIT may follow a query. */
  public boolean knowsLimit() {
    return this instanceof Storage;
  }

  /** Has the rows come a few at a time. A limit of zero is none. */
  public void stream(PreparedStatement query, int limit) throws SQLException {
    query.setFetchSize(limit == 0 ? FETCH_ROWS : Math.min(limit, FETCH_ROWS));
    if (!knowsLimit()) {
      query.setMaxRows(limit);
    }
  }

  public Guard guard(Connection connection, String from, Condition filter) {
    return () -> {};
  }

  /** Timestamps are not compared, since a database may hold them more finely than it shows them. */
  public JdbcColumn column(Declared column) {
    boolean fine = column.scale() > MICROSECOND_DIGITS;
    return switch (column.code()) {
      case Types.BOOLEAN -> column.as("BOOLEAN", ResultSet::getBoolean);
      case Types.BIT ->
          column.digits() <= 1
              ? column.as("BOOLEAN", ResultSet::getBoolean)
              : column.asText("VARCHAR");
      case Types.TINYINT, Types.SMALLINT -> whole(column, "INTEGER");
      case Types.INTEGER -> whole(column, column.signed() ? "INTEGER" : "BIGINT");
      case Types.BIGINT ->
          column.signed()
              ? whole(column, "BIGINT")
              : column.as("DECIMAL(20,0)", ResultSet::getBigDecimal).compared(BigDecimal.class);
      case Types.DECIMAL, Types.NUMERIC -> decimal(column).compared(BigDecimal.class);
      case Types.REAL -> column.as("FLOAT", ResultSet::getFloat);
      case Types.FLOAT, Types.DOUBLE -> column.as("DOUBLE", ResultSet::getDouble);
      case Types.DATE ->
          column
              .as("DATE", iso(LocalDate.class, DateTimeFormatter.ISO_DATE))
              .compared(LocalDate.class);
      case Types.TIME ->
          column
              .as("TIME", iso(LocalTime.class, DateTimeFormatter.ISO_TIME))
              .sensed(Kinds.Kind::ofTemporal);
      case Types.TIMESTAMP ->
          column.as(
              fine ? "TIMESTAMP_NS" : "TIMESTAMP",
              iso(LocalDateTime.class, DateTimeFormatter.ISO_DATE_TIME));
      case Types.TIMESTAMP_WITH_TIMEZONE ->
          column
              .as(
                  "TIMESTAMP WITH TIME ZONE",
                  iso(OffsetDateTime.class, DateTimeFormatter.ISO_DATE_TIME))
              .sensed(Kinds.Kind::ofTemporal);
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          column.type().equalsIgnoreCase("uuid")
              ? column.asText("VARCHAR")
              : column.as("BLOB", ResultSet::getBytes);
      case Types.CHAR, Types.NCHAR -> column.as("VARCHAR", Dialect::unpadded);
      case Types.VARCHAR, Types.NVARCHAR -> column.asText("VARCHAR").compared(String.class);
      default -> column.asText("VARCHAR");
    };
  }

  /** One whose declared digits the engine has no type for is typed by its values. */
  static JdbcColumn decimal(Declared column) {
    int digits = column.digits();
    return digits > 0
            && digits <= Kinds.MOST_DIGITS
            && column.scale() >= 0
            && column.scale() <= digits
        ? column.as("DECIMAL(" + digits + "," + column.scale() + ")", ResultSet::getBigDecimal)
        : anyDecimal(column);
  }

  static JdbcColumn anyDecimal(Declared column) {
    JdbcColumn.Reader reader =
        (rows, i) -> {
          String text = rows.getString(i);
          // It may be NaN or Infinity.
          return text == null || !Character.isDigit(text.charAt(text.length() - 1))
              ? text
              : new BigDecimal(text);
        };
    return column.as("DECIMAL(38,0)", reader).sensed(Kinds.Kind::of);
  }

  static List<String> names(ResultSet rows) throws SQLException {
    List<String> names = new ArrayList<>();
    while (rows.next()) {
      names.add(rows.getString(1));
    }
    return names;
  }

  static List<Listed> listed(ResultSet rows, String schemaColumn) throws SQLException {
    List<Listed> tables = new ArrayList<>();
    while (rows.next()) {
      String schema = Strings.nullToEmpty(rows.getString(schemaColumn));
      String name = rows.getString("TABLE_NAME");
      String type = Strings.nullToEmpty(rows.getString("TABLE_TYPE"));
      if (type.matches("(?!SYSTEM|.*TEMPORARY).*(TABLE|VIEW)")
          && !schema.equalsIgnoreCase("information_schema")) {
        Table.Kind kind = type.endsWith("VIEW") ? Table.Kind.VIEW : Table.Kind.TABLE;
        tables.add(new Listed(schema, name, kind, Strings.nullToEmpty(rows.getString("REMARKS"))));
      }
    }
    return tables;
  }

  /** The blanks that fill a CHAR are no part of its value: its own database ignores them. */
  static @Nullable Object unpadded(ResultSet rows, int i) throws SQLException {
    String text = rows.getString(i);
    return text == null ? null : CharMatcher.is(' ').trimTrailingFrom(text);
  }

  private static JdbcColumn whole(Declared column, String type) {
    return column.as(type, ResultSet::getLong).compared(BigDecimal.class);
  }

  private static JdbcColumn.Reader iso(
      Class<? extends TemporalAccessor> type, DateTimeFormatter form) {
    return (rows, i) -> {
      TemporalAccessor value = rows.getObject(i, type);
      return value == null ? null : form.format(value);
    };
  }
}
