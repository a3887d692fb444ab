package dev.tufa.duckdb.database.dialect;

import dev.tufa.duckdb.database.Kinds;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQLite, where any column can hold any value, so each is typed by what it does hold. */
final class Sqlite extends Dialect implements Storage {
  /** SQLite has no comments on tables, but it keeps those in the statements that made them. */
  private static final Pattern COMMENT = Pattern.compile("\\(/\\* ([\\w ]+) \\*/");

  /** In double quotes, the name of a column that has gone would be read as a text. */
  Sqlite() {
    super("`");
  }

  @Override
  public String usualSchema(Connection connection) {
    return "main";
  }

  @Override
  public List<String> schemas(Connection connection) {
    return List.of("main");
  }

  @Override
  public List<Listed> tables(Connection connection) throws SQLException {
    List<Listed> tables = new ArrayList<>();
    try (var query = connection.createStatement();
        ResultSet rows =
            query.executeQuery(
                "SELECT name, type, sql FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'")) {
      while (rows.next()) {
        Matcher comment = COMMENT.matcher(rows.getString(3));
        Table.Kind kind = rows.getString(2).equals("view") ? Table.Kind.VIEW : Table.Kind.TABLE;
        tables.add(
            new Listed("main", rows.getString(1), kind, comment.find() ? comment.group(1) : ""));
      }
    }
    return tables;
  }

  @Override
  public Map<String, String> comments(Connection connection, Listed table) {
    return Map.of();
  }

  /** That is settled when the file is opened. */
  @Override
  public void setReadOnly(Connection connection, boolean readOnly) {}

  @Override
  public JdbcColumn column(Declared column) {
    String type = column.type().toUpperCase(Locale.ROOT);
    JdbcColumn read;
    if (type.contains("BOOL")) {
      read = column.as("BOOLEAN", Sqlite::value).sensed(Kinds.Kind::ofFlag);
    } else if (type.contains("DATE") || type.contains("TIME")) {
      read =
          column
              .as(type.matches("DATE|TIME") ? type : "TIMESTAMP", Sqlite::value)
              .sensed(Kinds.Kind::ofTemporal);
    } else {
      String ifEmpty =
          type.contains("INT")
              ? "BIGINT"
              : type.matches(".*(REAL|FLOA|DOUB|DEC).*") ? "DOUBLE" : "VARCHAR";
      read = column.as(ifEmpty, Sqlite::value).sensed(Kinds.Kind::of);
    }
    return read.compared(comparison(column.sql()));
  }

  /**
   * A value of another kind is left to the engine. Numbers sort before texts, and those before
   * blobs, so an index can find them.
   */
  private static Comparison comparison(String column) {
    return Comparison.of(column, BigDecimal.class)
        .when(number -> Comparison.narrowed(number) instanceof Long)
        .keeping(column + " >= ''")
        .orElse(
            Comparison.of(column + " COLLATE BINARY", String.class)
                .keeping(
                    "%1$s COLLATE BINARY < '' OR %1$s COLLATE BINARY >= x''".formatted(column)))
        .orElse(
            Comparison.of(column, LocalDate.class, "?", Object::toString)
                .keeping("date(%1$s) IS NOT %1$s".formatted(column)));
  }

  private static @Nullable Object value(ResultSet rows, int i) throws SQLException {
    Object value = rows.getObject(i);
    return value instanceof Integer whole ? (Object) whole.longValue() : value;
  }

  @Override
  public Stored stored(Column column) {
    return switch (column.jdbcType()) {
      case VARBINARY -> new Stored("BLOB", "%s");
      // SQLite would make a NaN NULL.
      case REAL, DOUBLE ->
          new Stored(
              "REAL", "CAST(%s AS DOUBLE)", "?", real -> real.equals(Double.NaN) ? "NaN" : real);
      // A column of no type does not round what it is given.
      case DECIMAL -> new Stored("", TEXT, "?", text -> exactly(new BigDecimal(text.toString())));
      case TIMESTAMP_WITH_TIMEZONE -> new Stored("TIMESTAMP", UTC_TEXT + " || '+00:00'");
      default -> Storage.standard(column, "TEXT", "TEXT");
    };
  }

  private static Object exactly(BigDecimal number) {
    if (Comparison.narrowed(number) instanceof Long whole) {
      return whole;
    }
    double real = number.doubleValue();
    return BigDecimal.valueOf(real).compareTo(number) == 0 ? real : number.toPlainString();
  }

  @Override
  public List<String> create(String table, String columns, String comment) {
    return List.of("CREATE TABLE %s (/* %s */ %s)".formatted(table, comment, columns));
  }
}
