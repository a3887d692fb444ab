package dev.tufa.duckdb.database.jdbc;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.Addresses;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.database.dialect.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Lends connections to one database, and turns its failures into messages with no password. */
public final class Connections implements AutoCloseable {
  private static final int CHECK_SECONDS = 2;
  private static final String SERVER_ADVICE =
      "Check its address, user and password, and that it is running.";
  private static final String FILE_ADVICE =
      "Check that no other program has its file open. If a later version made the file, save its tables as Parquet there.";

  private final String name;
  private final Opener opener;
  private final UnaryOperator<String> censor;
  private final String advice;
  private final AtomicReference<@Nullable Connection> spare = new AtomicReference<>();
  private volatile boolean keepsOne;

  /** Makes a connection. */
  public interface Opener {
    Connection open() throws SQLException;
  }

  /** Work on a lent connection. */
  interface Work<T> {
    T on(Connection connection, Dialect dialect) throws SQLException;
  }

  private Connections(
      String name, Opener opener, UnaryOperator<String> censor, String advice, boolean keepsOne) {
    this.advice = advice;
    this.name = name;
    this.opener = opener;
    this.censor = censor;
    this.keepsOne = keepsOne;
  }

  /** One is kept between uses, since a statement has several and each login takes time. */
  public static Connections toServer(String name, Opener opener, UnaryOperator<String> censor) {
    return new Connections(name, opener, censor, SERVER_ADVICE, true);
  }

  /** None is kept, as it would lock others out. */
  public static Connections toFile(String name, Opener opener) {
    return new Connections(name, opener, message -> message, FILE_ADVICE, false);
  }

  public static Connections borrowed(String name, DataSource source) {
    return new Connections(name, source::getConnection, Addresses::hidden, SERVER_ADVICE, false);
  }

  /** Inside a read-only transaction, which is also the only place where some drivers stream. */
  @CanIgnoreReturnValue
  <T> T read(Work<T> work) {
    return use(
        (connection, dialect) -> {
          if (!connection.getAutoCommit()) {
            // The transaction is the application's.
            return work.on(connection, dialect);
          }
          boolean wasReadOnly = connection.isReadOnly();
          dialect.setReadOnly(connection, true);
          connection.setAutoCommit(false);
          Dialect.Guard restore =
              () -> {
                connection.rollback();
                connection.setAutoCommit(true);
                dialect.setReadOnly(connection, wasReadOnly);
              };
          try (restore) {
            return work.on(connection, dialect);
          }
        });
  }

  <T> T use(Work<T> work) {
    return lend(
        work, "Cannot read the database '%s' (%s). Check that its user may read the table.");
  }

  @CanIgnoreReturnValue
  <T> T write(Work<T> work) {
    return lend(
        work, "Cannot save in the database '%s' (%s). Mend that, and run the statement again.");
  }

  /** A connection on which something failed is in no known state, so it is not kept. */
  private <T> T lend(Work<T> work, String complaint) {
    Connection connection = take();
    try {
      T result = work.on(connection, Dialect.of(connection));
      if (keepsOne) {
        connection = spare.getAndSet(connection);
      }
      return result;
    } catch (SQLException e) {
      throw failure(complaint, e);
    } finally {
      discard(connection);
      if (!keepsOne) {
        close();
      }
    }
  }

  private Connection take() {
    try {
      Connection kept = spare.getAndSet(null);
      if (kept != null && kept.isValid(CHECK_SECONDS)) {
        return kept;
      }
      discard(kept);
      return opener.open();
    } catch (SQLException | RuntimeException e) {
      throw failure("Cannot connect to the database '%s' (%s). " + advice, e);
    }
  }

  /** The driver's exception is left behind, as it and its causes may quote the URL. */
  private TufaException failure(String complaint, Exception e) {
    String said = censor.apply(String.valueOf(e.getMessage()));
    return new TufaException(
        ErrorCode.BAD_SOURCE, complaint.formatted(name, said.strip().replaceAll("\\s+", " ")));
  }

  private static void discard(@Nullable Connection connection) {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException broken) {
      // Then the server ends it.
    }
  }

  @Override
  public void close() {
    keepsOne = false;
    discard(spare.getAndSet(null));
  }
}
