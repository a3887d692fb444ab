package dev.tufa.jdbc.connection;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A statement that is given its SQL each time. */
final class PlainStatement extends AvaticaStatement implements Executing {
  private final Executions executions;

  PlainStatement(
      LocalConnection connection, Meta.@Nullable StatementHandle handle, int holdability) {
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
  public long[] executeLargeBatch() throws SQLException {
    return Failures.translate(super::executeLargeBatch);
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
}
