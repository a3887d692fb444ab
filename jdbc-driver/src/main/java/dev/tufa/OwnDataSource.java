package dev.tufa;

import dev.tufa.core.Cancellation;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.connection.AvaticaDriver;
import dev.tufa.jdbc.connection.Failures;
import dev.tufa.jdbc.connection.Gateway;
import dev.tufa.jdbc.connection.GatewayConnection;
import dev.tufa.jdbc.connection.UnpooledDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Connections to one {@link Tufa}, which close when it does. */
final class OwnDataSource extends UnpooledDataSource {
  private final Tufa tufa;

  OwnDataSource(Tufa tufa) {
    this.tufa = tufa;
  }

  @Override
  public Connection getConnection() throws SQLException {
    var registration = new CompletableFuture<Cancellation.Registration>();
    try {
      Gateway gateway =
          tufa.openGateway(
              () -> {
                var unused = registration.thenAccept(Cancellation.Registration::close);
              });
      var connection = new GatewayConnection(AvaticaDriver.PREFIX, gateway);
      registration.complete(tufa.onClose(connection::cancelStatements, () -> close(connection)));
      return connection;
    } catch (TufaException e) {
      throw Failures.toSql(e);
    }
  }

  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    return getConnection();
  }

  private static void close(Connection connection) {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
