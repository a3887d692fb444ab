package dev.tufa.duckdb.database.dialect;

import dev.tufa.duckdb.database.Kinds;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a database's column is selected, read, typed and compared.
 *
 * @param value what selects it
 * @param type the engine's; with a {@code sense}, only until a value has been seen
 * @param sense tells a value's kind, where the declared type does not settle the engine's
 */
public record JdbcColumn(
    Declared declared,
    String value,
    String type,
    Reader reader,
    Optional<Function<Object, Kinds.Kind>> sense,
    Comparison comparison) {
  /** Takes a value from the current row. */
  public interface Reader {
    @Nullable Object read(ResultSet rows, int i) throws SQLException;
  }

  public String name() {
    return declared.name();
  }

  /** What was learnt of a column is void once its declared type changes. */
  public String key() {
    return declared.sql() + declared.type();
  }

  /** The format's {@code %s} is the column. */
  JdbcColumn selected(String format) {
    return new JdbcColumn(
        declared, format.formatted(declared.sql()), type, reader, sense, comparison);
  }

  JdbcColumn sensed(Function<Object, Kinds.Kind> how) {
    return new JdbcColumn(declared, value, type, reader, Optional.of(how), comparison);
  }

  JdbcColumn compared(Comparison how) {
    return new JdbcColumn(declared, value, type, reader, sense, how);
  }

  /** Compared as it is, with constants of this class. */
  JdbcColumn compared(Class<?> constants) {
    return compared(Comparison.of(declared.sql(), constants));
  }
}
