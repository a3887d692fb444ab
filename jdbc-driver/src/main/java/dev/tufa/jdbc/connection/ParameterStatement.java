package dev.tufa.jdbc.connection;

import dev.tufa.jdbc.catalog.Heading;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** A prepared statement. */
final class ParameterStatement extends ParameterSetters implements Executing {
  private final Executions executions;

  ParameterStatement(
      GatewayConnection connection,
      Meta.StatementHandle handle,
      Meta.Signature signature,
      int holdability)
      throws SQLException {
    super(connection, handle, signature, holdability);

    this.executions = new Executions(connection);
  }

  @Override
  public Executions executions() {
    return executions;
  }

  String sql() {
    return getSignature().sql;
  }

  @Override
  public boolean execute() throws SQLException {
    return Failures.translate(super::execute);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    if (!execute()) {
      throw Failures.noResult();
    }
    return getResultSet();
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    checkOpen();
    Updates.requireNoQuery(sql());
    execute();
    updateCount = Updates.count(this);
    return updateCount;
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    checkOpen();
    try {
      return Updates.batch(
          parameterValueBatch.stream()
              .<Failures.Call<Long>>map(values -> () -> update(values))
              .toList());
    } finally {
      parameterValueBatch.clear();
    }
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    throw hasItsSql();
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    throw hasItsSql();
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    throw hasItsSql();
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    throw hasItsSql();
  }

  private static SQLException hasItsSql() {
    return Failures.misuse(
        "A prepared statement has its SQL already. Call this method without any.");
  }

  private long update(List<TypedValue> values) throws SQLException {
    values.toArray(slots);
    return executeLargeUpdate();
  }

  /** As JDBC has it for a statement without a result. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ResultSetMetaData columns = super.getMetaData();
    return columns.getColumnCount() == 0 ? null : columns;
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // A running statement holds the lock.
  public void cancel() {
    executions.cancel();
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // Likewise.
  public void close() throws SQLException {
    executions.cancel();
    super.close();
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return executions.warnings();
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
    executions.clearWarnings();
  }

  @Override
  protected void checkOpen() throws SQLException {
    if (isClosed()) {
      throw Failures.closed("statement");
    }
  }

  /** Avatica keeps milliseconds in an int. */
  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    Failures.checkNotNegative("time limit", seconds);
    super.setQueryTimeout(Math.min(seconds, Integer.MAX_VALUE / 1000));
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    Failures.checkNotNegative("most rows", rows);
    super.setLargeMaxRows(rows);
  }

  @Override
  public void setMaxFieldSize(int bytes) throws SQLException {
    checkOpen();
    if (bytes != 0) {
      throw Failures.unsupported("Tufa never cuts a value. Use left(text, n) in the query.");
    }
  }

  /** Escapes are part of the grammar. */
  @Override
  public void setEscapeProcessing(boolean enable) throws SQLException {
    checkOpen();
  }

  @Override
  public void setPoolable(boolean poolable) throws SQLException {
    checkOpen();
  }

  /** A statement has one result, so there is never another to keep it open beside. */
  @Override
  public boolean getMoreResults(int current) throws SQLException {
    super.getMoreResults(CLOSE_CURRENT_RESULT);
    openResultSet = null;
    return false;
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    checkOpen();
    return StreamedResultSet.of(Heading.GENERATED_KEYS.listing());
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return Wrappers.unwrap(this, type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return Wrappers.wraps(this, type);
  }
}
