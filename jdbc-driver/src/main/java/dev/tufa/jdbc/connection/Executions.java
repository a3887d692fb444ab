package dev.tufa.jdbc.connection;

import static java.util.Objects.requireNonNull;

import dev.tufa.planner.engine.Column;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The executions of one JDBC statement, of which only the latest is remembered. */
final class Executions {
  private final GatewayConnection connection;
  private volatile @Nullable Execution latest;

  Executions(GatewayConnection connection) {
    this.connection = connection;
  }

  /** Does a statement's long work, and returns its columns unless it has no result. */
  Optional<List<Column>> execute(Statement statement, String sql, List<@Nullable Object> parameters)
      throws SQLException {
    var execution =
        new Execution(connection.backend(), connection.listener(), connection.assignments());
    latest = execution;
    return execution.execute(
        Failures.sql(sql), parameters, statement.getLargeMaxRows(), statement.getQueryTimeout());
  }

  Execution latest() {
    return requireNonNull(latest);
  }

  void cancel() {
    Optional.ofNullable(latest).ifPresent(Execution::cancel);
  }

  @Nullable SQLWarning warnings() {
    return Optional.ofNullable(latest).map(Execution::warnings).orElse(null);
  }

  void clearWarnings() {
    Optional.ofNullable(latest).ifPresent(Execution::clearWarnings);
  }
}
