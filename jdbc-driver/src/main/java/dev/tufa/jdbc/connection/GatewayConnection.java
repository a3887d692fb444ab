package dev.tufa.jdbc.connection;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.tufa.core.settings.Settings;
import dev.tufa.jdbc.StatementListener;
import dev.tufa.jdbc.TufaConnection;
import dev.tufa.planner.engine.Column;
import java.sql.Array;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.InternalProperty;
import org.apache.calcite.avatica.util.Casing;
import org.jspecify.annotations.Nullable;

/** A connection to a Tufa in this process or on a server. */
public final class GatewayConnection extends AvaticaConnection implements TufaConnection {
  private final Gateway backend;
  private final Assignments assignments;
  private final Properties clientInfo = new Properties();
  private volatile StatementListener listener = new StatementListener() {};

  public GatewayConnection(String shownUrl, Gateway backend) {
    super(new AvaticaDriver(), new Factory(), shownUrl, new Properties());
    this.backend = backend;
    this.assignments = new Assignments(backend);
    properties.put(InternalProperty.CASE_SENSITIVE, false);
    properties.put(InternalProperty.UNQUOTED_CASING, Casing.UNCHANGED);
  }

  Gateway backend() {
    return backend;
  }

  Assignments assignments() {
    return assignments;
  }

  StatementListener listener() {
    return listener;
  }

  @Override
  public void setListener(StatementListener listener) {
    this.listener = requireNonNull(listener);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    return Failures.translate(() -> super.prepareStatement(sql, type, concurrency, holdability));
  }

  @Override
  protected void checkOpen() throws SQLException {
    if (isClosed()) {
      throw new SQLNonTransientConnectionException("The connection is closed.", "08003");
    }
  }

  @Override
  public boolean isValid(int seconds) throws SQLException {
    Failures.checkNotNegative("time limit", seconds);
    return super.isValid(seconds) && backend.answersWithin(Duration.ofSeconds(seconds));
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int keys) throws SQLException {
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keys) throws SQLException {
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keys) throws SQLException {
    return prepareStatement(sql);
  }

  /** Without a name, it goes back to the schema that the connection started with. */
  @Override
  public void setSchema(@Nullable String schema) throws SQLException {
    checkOpen();
    String name = Settings.SCHEMA.name();
    Failures.run(
        schema == null || schema.isEmpty()
            ? () -> assignments.reset(name)
            : () -> assignments.set(name, schema));
  }

  @Override
  public String getSchema() throws SQLException {
    checkOpen();
    return Failures.translate(() -> backend.state().schema());
  }

  /** There are no catalogs, and JDBC then has the request ignored. */
  @Override
  public void setCatalog(String catalog) throws SQLException {
    checkOpen();
  }

  @Override
  public void beginRequest() throws SQLException {
    checkOpen();
    Failures.run(assignments::borrow);
  }

  @Override
  public void endRequest() throws SQLException {
    if (!isClosed()) {
      Failures.run(assignments::giveBack);
    }
  }

  @Override
  public String nativeSQL(String sql) throws SQLException {
    checkOpen();
    return sql;
  }

  @Override
  public Map<String, Class<?>> getTypeMap() throws SQLException {
    checkOpen();
    return new HashMap<>();
  }

  @Override
  public Array createArrayOf(String typeName, Object[] elements) throws SQLException {
    checkOpen();
    if (typeName == null || elements == null) {
      throw Failures.misuse("An array needs a type's name and its elements.");
    }
    return Failures.translate(
        () ->
            new ArrayValue(
                Column.of("VALUE", typeName.toUpperCase(Locale.ROOT)),
                elements.clone(),
                (List<?>) Slots.plain(elements)));
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    throw Failures.unsupported("Tufa has no stored procedures. Use prepareStatement.");
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    throw Failures.unsupported("Tufa has no stored procedures. Use prepareStatement.");
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    throw Failures.unsupported("Tufa has no stored procedures. Use prepareStatement.");
  }

  @Override
  public void setHoldability(int holdability) throws SQLException {
    if (holdability != ResultSet.HOLD_CURSORS_OVER_COMMIT
        && holdability != ResultSet.CLOSE_CURSORS_AT_COMMIT) {
      throw Failures.misuse("Give HOLD_CURSORS_OVER_COMMIT or CLOSE_CURSORS_AT_COMMIT.");
    }
    super.setHoldability(holdability);
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    throw Failures.unsupported("Tufa has no transactions, and so no savepoints.");
  }

  @Override
  public Savepoint setSavepoint(String name) throws SQLException {
    throw Failures.unsupported("Tufa has no transactions, and so no savepoints.");
  }

  @Override
  public void setClientInfo(String name, @Nullable String value) {
    if (name != null) {
      clientInfo.compute(name, (key, old) -> value);
    }
  }

  @Override
  public void setClientInfo(Properties given) {
    clientInfo.clear();
    Optional.ofNullable(given).ifPresent(clientInfo::putAll);
  }

  @Override
  public @Nullable String getClientInfo(String name) throws SQLException {
    return getClientInfo().getProperty(Strings.nullToEmpty(name));
  }

  @Override
  public Properties getClientInfo() throws SQLException {
    checkOpen();
    return (Properties) clientInfo.clone();
  }

  @Override
  public void abort(Executor executor) throws SQLException {
    close();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    return Wrappers.unwrap(this, type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return Wrappers.wraps(this, type);
  }

  /** Does not wait for them to end. */
  public void cancelStatements() {
    for (AvaticaStatement statement : statementMap.values()) {
      // Avatica lists a statement while it is still being made.
      Optional.ofNullable(((Executing) statement).executions()).ifPresent(Executions::cancel);
    }
  }

  /** Stops running statements before the engine goes from under them. */
  @Override
  public void close() throws SQLException {
    cancelStatements();
    for (AvaticaStatement statement : statementMap.values()) {
      statement.close();
    }
    super.close();
  }
}
