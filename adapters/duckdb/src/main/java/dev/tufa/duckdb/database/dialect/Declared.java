package dev.tufa.duckdb.database.dialect;

import com.google.common.base.Strings;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Optional;

/**
 * A column as its driver describes it.
 *
 * @param sql its name in quotes
 * @param code one of {@link Types}
 * @param type the database's own name for its type
 */
public record Declared(
    String name, String sql, int code, String type, int digits, int scale, boolean signed) {
  public static Declared of(ResultSetMetaData metadata, int i, Dialect dialect)
      throws SQLException {
    String name = metadata.getColumnLabel(i);
    return new Declared(
        name,
        dialect.quoted(name),
        metadata.getColumnType(i),
        Strings.nullToEmpty(metadata.getColumnTypeName(i)),
        metadata.getPrecision(i),
        metadata.getScale(i),
        metadata.isSigned(i));
  }

  /** The column as it is, read as the engine's type. No filter on it is pushed down. */
  JdbcColumn as(String engineType, JdbcColumn.Reader reader) {
    return new JdbcColumn(this, sql, engineType, reader, Optional.empty(), Comparison.NONE);
  }

  JdbcColumn asText(String engineType) {
    return as(engineType, ResultSet::getString);
  }
}
