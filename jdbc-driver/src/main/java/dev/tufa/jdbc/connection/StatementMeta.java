package dev.tufa.jdbc.connection;

import dev.tufa.core.Cancellation;
import dev.tufa.planner.Description;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Prepares and runs statements for Avatica. */
final class StatementMeta extends MetaImpl {
  private final GatewayConnection owner;

  StatementMeta(GatewayConnection connection) {
    super(connection);
    this.owner = connection;
    connProps.setReadOnly(false);
  }

  /** Avatica's counter of statements is not safe for many threads. */
  @Override
  public synchronized StatementHandle createStatement(ConnectionHandle handle) {
    return super.createStatement(handle);
  }

  @Override
  public StatementHandle prepare(ConnectionHandle handle, String sql, long maxRows) {
    Description description = owner.backend().describe(Failures.sql(sql));
    StatementHandle statement = createStatement(handle);
    statement.signature = Signatures.of(sql, description.columns(), description.parameterTypes());
    return statement;
  }

  @Override
  public ExecuteResult prepareAndExecute(
      StatementHandle handle, String sql, long maxRows, int frameSize, PrepareCallback callback) {
    try {
      synchronized (callback.getMonitor()) {
        callback.clear();
        MetaResultSet result = run(handle, sql, List.of());
        callback.assign(result.signature, null, result.updateCount);
        callback.execute();
        return new ExecuteResult(List.of(result));
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public ExecuteResult execute(StatementHandle handle, List<TypedValue> slots, int frameSize) {
    var statement = (ParameterStatement) statement(handle);
    return new ExecuteResult(List.of(run(handle, statement.sql(), Slots.values(slots))));
  }

  /** The result has no frame: its rows stay with the statement, which streams them. */
  private MetaResultSet run(StatementHandle handle, String sql, List<@Nullable Object> parameters) {
    AvaticaStatement statement = statement(handle);
    try {
      return ((Executing) statement)
          .executions()
          .execute(statement, sql, parameters)
          .map(columns -> Signatures.of(sql, columns, List.of()))
          .map(signature -> MetaResultSet.create(connection.id, handle.id, false, signature, null))
          .orElseGet(() -> MetaResultSet.count(connection.id, handle.id, 0));
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private AvaticaStatement statement(StatementHandle handle) {
    AvaticaStatement statement = connection.statementMap.get(handle.id);
    if (statement == null) {
      // Another thread has closed it.
      throw Cancellation.exception();
    }
    return statement;
  }

  @Override
  @Deprecated
  @SuppressWarnings("InlineMeSuggester")
  public ExecuteResult prepareAndExecute(
      StatementHandle handle, String sql, long maxRows, PrepareCallback callback) {
    return prepareAndExecute(handle, sql, maxRows, 0, callback);
  }

  @Override
  @Deprecated
  @SuppressWarnings("InlineMeSuggester")
  public ExecuteResult execute(StatementHandle handle, List<TypedValue> slots, long maxRows) {
    return execute(handle, slots, 0);
  }

  @Override
  public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle handle, List<String> batch) {
    throw new IllegalStateException("Statements run their own batches");
  }

  @Override
  public ExecuteBatchResult executeBatch(StatementHandle handle, List<List<TypedValue>> batch) {
    throw new IllegalStateException("Statements run their own batches");
  }

  @Override
  public Frame fetch(StatementHandle handle, long offset, int frameSize) {
    throw new IllegalStateException("Rows are streamed, not fetched in frames");
  }

  @Override
  public boolean syncResults(StatementHandle handle, QueryState state, long offset) {
    return false;
  }

  @Override
  public void closeStatement(StatementHandle handle) {}

  @Override
  public void closeConnection(ConnectionHandle handle) {
    owner.backend().close();
  }

  /** Queries change nothing, so there is nothing to commit. */
  @Override
  public void commit(ConnectionHandle handle) {}

  @Override
  public void rollback(ConnectionHandle handle) {}
}
