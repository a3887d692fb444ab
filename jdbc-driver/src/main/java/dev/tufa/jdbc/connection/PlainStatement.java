package dev.tufa.jdbc.connection;

import dev.tufa.jdbc.catalog.Heading;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A statement that is given its SQL each time. */
final class PlainStatement extends AvaticaStatement implements Executing {
  private final Executions executions;
  private final List<String> batch = new ArrayList<>();

  PlainStatement(
      GatewayConnection connection, Meta.@Nullable StatementHandle handle, int holdability) {
    super(connection, handle, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY, holdability);
    this.executions = new Executions(connection);
  }

  @Override
  public Executions executions() {
    return executions;
  }

  @Override
  protected void executeInternal(String sql) throws SQLException {
    try {
      super.executeInternal(sql);
    } catch (SQLException e) {
      throw Failures.toSql(e);
    }
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    if (!execute(sql)) {
      throw Failures.noResult();
    }
    return getResultSet();
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    checkOpen();
    Updates.requireNoQuery(sql);
    execute(sql);
    updateCount = Updates.count(this);
    return updateCount;
  }

  @Override
  public boolean execute(String sql, int keys) throws SQLException {
    return execute(sql);
  }

  @Override
  public int executeUpdate(String sql, int keys) throws SQLException {
    return executeUpdate(sql);
  }

  @Override
  public boolean execute(String sql, int[] keys) throws SQLException {
    return execute(sql);
  }

  @Override
  public int executeUpdate(String sql, int[] keys) throws SQLException {
    return executeUpdate(sql);
  }

  @Override
  public boolean execute(String sql, String[] keys) throws SQLException {
    return execute(sql);
  }

  @Override
  public int executeUpdate(String sql, String[] keys) throws SQLException {
    return executeUpdate(sql);
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    checkOpen();
    batch.add(sql);
  }

  @Override
  public void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    checkOpen();
    try {
      return Updates.batch(
          batch.stream().<Failures.Call<Long>>map(sql -> () -> executeLargeUpdate(sql)).toList());
    } finally {
      batch.clear();
    }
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
