package dev.tufa.duckdb.database.dialect;

import com.google.common.collect.ImmutableMap;
import dev.tufa.planner.engine.Column;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;

/** PostgreSQL. Dates come as its own texts, which can say what Java's classes cannot. */
final class Postgres extends Dialect implements Storage {
  private static final String INSTANT = "TIMESTAMP WITH TIME ZONE";
  private static final String AS_TEXT = "CAST(%s AS text)";
  private static final ImmutableMap<String, String> ELEMENTS =
      ImmutableMap.of(
          "_bool", "BOOLEAN",
          "_int2", "INTEGER",
          "_int4", "INTEGER",
          "_int8", "BIGINT",
          "_float4", "FLOAT",
          "_float8", "DOUBLE");

  Postgres() {
    super("\"");
  }

  @Override
  public JdbcColumn column(Declared column) {
    if (column.code() == Types.ARRAY) {
      return column
          .asText(ELEMENTS.getOrDefault(column.type(), "VARCHAR") + "[]")
          .selected("to_json(CAST(%s AS text[]))");
    }
    return switch (column.type()) {
      case "bool" -> column.as("BOOLEAN", ResultSet::getBoolean);
      case "bit" -> column.asText("VARCHAR");
      case "oid" -> column.as("BIGINT", ResultSet::getLong);
      case "money" -> anyDecimal(column).selected("CAST(%s AS numeric)");
      case "json", "jsonb" -> column.asText("JSON");
      case "text", "varchar" -> column.asText("VARCHAR").compared(String.class);
      case "bpchar" -> column.as("VARCHAR", Dialect::unpadded).compared(String.class);
      case "uuid" ->
          column
              .asText("VARCHAR")
              .compared(
                  Comparison.of(column.sql(), String.class, "CAST(? AS uuid)", same -> same)
                      .when(
                          text ->
                              text.toString()
                                  .matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){4}\\p{XDigit}{8}")));
      case "date" -> column.as("DATE", moment("")).selected(AS_TEXT).compared(LocalDate.class);
      case "time" -> column.asText("TIME").selected(AS_TEXT);
      case "timetz" -> column.asText("VARCHAR").selected(AS_TEXT);
      case "timestamp" ->
          column.as("TIMESTAMP", moment("")).selected(AS_TEXT).compared(LocalDateTime.class);
      case "timestamptz" ->
          column
              .as(INSTANT, moment("+00"))
              .selected("CAST(%s AT TIME ZONE 'UTC' AS text)")
              .compared(OffsetDateTime.class);
      // An enum cannot be compared with a text, and fails on one that is none of its labels.
      default ->
          column.code() == Types.VARCHAR
              ? column
                  .asText("VARCHAR")
                  .compared(Comparison.of(AS_TEXT.formatted(column.sql()), String.class))
              : super.column(column);
    };
  }

  private static JdbcColumn.Reader moment(String zone) {
    return (rows, i) -> {
      String text = rows.getString(i);
      if (text == null || text.endsWith("infinity")) {
        return text;
      }
      return (text.endsWith(" BC") ? text.replaceFirst("(\\S+)(.*) BC", "$1 (BC)$2") : text) + zone;
    };
  }

  @Override
  public Stored stored(Column column) {
    return switch (column.typeName()) {
      case "BLOB" -> new Stored("bytea", "%s").cast();
      case "UUID" -> new Stored("uuid", TEXT).cast();
      case INSTANT -> new Stored("timestamptz", TEXT).cast();
      default -> Storage.standard(column, "text", "json").cast();
    };
  }

  @Override
  public boolean cascades(Connection connection, String schema, String table) throws SQLException {
    try (ResultSet keys = connection.getMetaData().getExportedKeys(null, schema, table)) {
      return keys.next();
    }
  }
}
