package dev.tufa.duckdb.database.dialect;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.Names;
import dev.tufa.planner.engine.Column;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.List;

/** A DuckDB database other than the engine. Its types are the engine's, and cross as texts. */
final class DuckDbFile extends Dialect implements Storage {
  DuckDbFile() {
    super("\"");
  }

  /** That is settled when the file is opened. */
  @Override
  public void setReadOnly(Connection connection, boolean readOnly) {}

  /** Its driver ends a stream in silence if the query fails half way, so the rows are counted. */
  @Override
  public Guard guard(Connection connection, String from, Condition filter) {
    return new Guard() {
      @Override
      public void ended(long rows, long most) throws SQLException {
        if (rows < most && count(connection, from, filter) != rows) {
          throw new SQLException("Its rows ended early; query " + from + " in DuckDB to see why");
        }
      }

      @Override
      public void close() {}
    };
  }

  private static long count(Connection connection, String from, Condition filter)
      throws SQLException {
    String where = filter.sql().isEmpty() ? "" : " WHERE " + filter.sql();
    try (var query = connection.prepareStatement("SELECT count(*) FROM " + from + where)) {
      for (int i = 0; i < filter.parameters().size(); i++) {
        query.setObject(i + 1, filter.parameters().get(i));
      }
      try (ResultSet count = query.executeQuery()) {
        count.next();
        return count.getLong(1);
      }
    }
  }

  @Override
  public JdbcColumn column(Declared column) {
    Column own = Column.of(column.name(), plain(column.type()));
    String type = own.typeName();
    JdbcColumn text = column.asText(type).selected(TEXT);
    return switch (own.jdbcType()) {
      case BOOLEAN -> column.as(type, ResultSet::getBoolean);
      case TINYINT, SMALLINT, INTEGER, BIGINT ->
          column.as(type, ResultSet::getLong).compared(BigDecimal.class);
      case REAL, DOUBLE -> column.as(type, ResultSet::getDouble);
      case VARBINARY -> column.as(type, ResultSet::getBytes);
      case DECIMAL -> text.compared(BigDecimal.class);
      case DATE, TIMESTAMP, TIMESTAMP_WITH_TIMEZONE ->
          text.compared(
              Comparison.of(
                  column.sql(), Temporal.class, "CAST(? AS " + type + ")", DuckDbFile::iso));
      case ARRAY, STRUCT ->
          text.selected(
              "CAST(to_json(CAST(%s AS " + ofTexts(own).replace("%", "%%") + ")) AS VARCHAR)");
      default -> text.compared(Comparison.of(TEXT.formatted(column.sql()), String.class));
    };
  }

  private static Object iso(Object moment) {
    return moment instanceof OffsetDateTime instant
        ? instant.toInstant().toString()
        : moment.toString();
  }

  /** The same nesting with texts for values, since JSON's numbers would be rounded. */
  private static String ofTexts(Column column) {
    List<Column> parts = column.parts();
    if (parts.isEmpty() || column.typeName().startsWith("MAP(")) {
      return column.jdbcType() == JDBCType.ARRAY || column.jdbcType() == JDBCType.OTHER
          ? column.typeName()
          : "VARCHAR";
    } else if (column.jdbcType() == JDBCType.ARRAY) {
      return parts.get(0).typeName().equals("JSON") ? "JSON[]" : ofTexts(parts.get(0)) + "[]";
    }
    return parts.stream()
        .map(
            part ->
                Names.quoted(part.name())
                    + " "
                    + (part.typeName().equals("JSON") ? "JSON" : ofTexts(part)))
        .collect(joining(", ", "STRUCT(", ")"));
  }

  private static String plain(String type) {
    return type.startsWith("ENUM") && !type.endsWith("]") ? "VARCHAR" : type;
  }

  @Override
  public Stored stored(Column column) {
    return new Stored(plain(column.typeName()), TEXT).cast();
  }
}
