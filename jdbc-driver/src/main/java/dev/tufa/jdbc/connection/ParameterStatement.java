package dev.tufa.jdbc.connection;

import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.AvaticaSite;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A prepared statement. Dates and times are bound by their fields, never through epoch time. */
final class ParameterStatement extends AvaticaPreparedStatement implements Executing {
  private final Executions executions;

  ParameterStatement(
      LocalConnection connection,
      Meta.StatementHandle handle,
      Meta.Signature signature,
      int holdability)
      throws SQLException {
    super(
        connection,
        handle,
        signature,
        ResultSet.TYPE_FORWARD_ONLY,
        ResultSet.CONCUR_READ_ONLY,
        holdability);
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
      throw new SQLException("The statement has no result. Run it with execute().", "02000");
    }
    return getResultSet();
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return Failures.translate(super::executeLargeUpdate);
  }

  /** Avatica's setters for streams and the like do nothing, and must not leave an older value. */
  @Override
  protected AvaticaSite getSite(int index) throws SQLException {
    AvaticaSite site = super.getSite(index);
    slots[index - 1] = null;
    return site;
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    AvaticaSite site = getSite(index);
    if (value == null) {
      site.setNull(Types.NULL);
    } else {
      slots[index - 1] = Failures.translate(() -> Slots.slot(value));
    }
  }

  @Override
  public void setObject(int index, @Nullable Object value, int type) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setObject(int index, @Nullable Object value, int type, int scale)
      throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBytes(int index, byte @Nullable [] value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(index, value == null ? null : Times.fields(value, calendar).toLocalDate());
  }

  @Override
  public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(index, value == null ? null : Times.fields(value, calendar).toLocalTime());
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(index, value == null ? null : Times.fields(value, calendar));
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
