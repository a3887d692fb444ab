package dev.tufa.duckdb.database;

import dev.tufa.planner.engine.Column;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/** A database's column, and how its values are read. */
record JdbcColumn(Column column, int sourceType) {
  private static final int MOST_DIGITS = 38;

  static JdbcColumn of(ResultSetMetaData metadata, int i) throws SQLException {
    return new JdbcColumn(
        Column.of(metadata.getColumnLabel(i), typeName(metadata, i)), metadata.getColumnType(i));
  }

  private static String typeName(ResultSetMetaData metadata, int i) throws SQLException {
    int digits = metadata.getPrecision(i);
    int scale = metadata.getScale(i);
    return switch (metadata.getColumnType(i)) {
      case Types.BOOLEAN -> "BOOLEAN";
      case Types.BIT -> digits <= 1 ? "BOOLEAN" : "VARCHAR";
      case Types.TINYINT, Types.SMALLINT -> "INTEGER";
      case Types.INTEGER -> metadata.isSigned(i) ? "INTEGER" : "BIGINT";
      case Types.BIGINT -> metadata.isSigned(i) ? "BIGINT" : "DECIMAL(20,0)";
      case Types.DECIMAL, Types.NUMERIC ->
          digits > 0 && digits <= MOST_DIGITS && scale >= 0 && scale <= digits
              ? "DECIMAL(" + digits + "," + scale + ")"
              : "DOUBLE";
      case Types.REAL -> "FLOAT";
      case Types.FLOAT, Types.DOUBLE -> "DOUBLE";
      case Types.DATE -> "DATE";
      case Types.TIME -> "TIME";
      case Types.TIMESTAMP ->
          metadata.getColumnTypeName(i).equals("timestamptz")
              ? "TIMESTAMP WITH TIME ZONE"
              : "TIMESTAMP";
      case Types.TIMESTAMP_WITH_TIMEZONE -> "TIMESTAMP WITH TIME ZONE";
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          metadata.getColumnTypeName(i).equalsIgnoreCase("uuid") ? "VARCHAR" : "BLOB";
      default -> "VARCHAR";
    };
  }

  /** False for a UUID or the like, which only the engine sees as a text. */
  boolean canBeCompared() {
    return column.jdbcType() != JDBCType.VARCHAR || sourceType == Types.VARCHAR;
  }

  @Nullable Object read(ResultSet rows, int i) throws SQLException {
    Object value =
        switch (column.jdbcType()) {
          case BOOLEAN -> rows.getBoolean(i);
          case INTEGER, BIGINT -> rows.getLong(i);
          case REAL, DOUBLE -> rows.getDouble(i);
          case DECIMAL -> rows.getBigDecimal(i);
          case VARBINARY -> rows.getBytes(i);
          case DATE -> rows.getObject(i, LocalDate.class);
          case TIME -> rows.getObject(i, LocalTime.class);
          case TIMESTAMP -> rows.getObject(i, LocalDateTime.class);
          case TIMESTAMP_WITH_TIMEZONE -> rows.getObject(i, OffsetDateTime.class);
          default -> rows.getString(i);
        };
    return rows.wasNull() ? null : value;
  }
}
