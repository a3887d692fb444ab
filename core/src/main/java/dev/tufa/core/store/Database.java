package dev.tufa.core.store;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One SQLite connection, used by one thread at a time, whose failures name their cure. */
final class Database implements AutoCloseable {
  static final String FILE_NAME = "answers.sqlite";
  private static final int PATIENCE_MILLISECONDS = 60_000;
  private static final int SWITCH_ATTEMPTS = 100;

  private final Connection connection;
  private final String place;

  /** Work on the connection. */
  interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  /** Reads one row of a result. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private Database(String url, String place) {
    this.place = place;
    var config = new SQLiteConfig();
    config.setBusyTimeout(PATIENCE_MILLISECONDS);
    config.setGetGeneratedKeys(false);
    try {
      connection = config.createConnection(url);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  static Database inMemory() {
    return new Database("jdbc:sqlite::memory:", "memory");
  }

  static Database inFolder(Path folder) {
    return inFolder(folder, FILE_NAME);
  }

  static Database inFolder(Path folder, String file) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new TufaException(ErrorCode.STORE, unwritable(folder.toString()), e);
    }
    // As a URI, a question mark in the folder's name cannot start SQLite's options.
    return new Database("jdbc:sqlite:" + folder.resolve(file).toUri(), folder.toString());
  }

  /** Lets readers and one writer work at once. A commit then outlives a crash of the process. */
  synchronized void useWriteAheadLog() {
    for (int attempt = 1; ; attempt++) {
      try {
        execute("PRAGMA journal_mode = WAL");
        execute("PRAGMA synchronous = NORMAL");
        return;
      } catch (SQLException e) {
        // Of two processes that switch a new file at once, SQLite turns one away without waiting.
        if (code(e) != SQLiteErrorCode.SQLITE_BUSY || attempt == SWITCH_ATTEMPTS) {
          throw failure(e);
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(attempt));
      }
    }
  }

  <T> T read(Work<T> work) {
    return transaction("BEGIN", work);
  }

  /** Takes the write lock first, because SQLite does not wait for it in mid-transaction. */
  <T> T write(Work<T> work) {
    return transaction("BEGIN IMMEDIATE", work);
  }

  <T> List<T> select(String sql, RowReader<T> reader, Object... values) {
    return read(
        connection -> {
          try (PreparedStatement select = connection.prepareStatement(sql);
              ResultSet rows = bound(select, values).executeQuery()) {
            List<T> found = new ArrayList<>();
            while (rows.next()) {
              found.add(reader.read(rows));
            }
            return found;
          }
        });
  }

  static int update(Connection connection, String sql, @Nullable Object... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      return bound(statement, values).executeUpdate();
    }
  }

  private static PreparedStatement bound(PreparedStatement statement, @Nullable Object... values)
      throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  private synchronized <T> T transaction(String begin, Work<T> work) {
    try {
      execute(begin);
      try {
        T result = work.on(connection);
        execute("COMMIT");
        return result;
      } catch (SQLException | RuntimeException e) {
        rollBackAfter(e);
        throw e;
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private void rollBackAfter(Exception cause) {
    try {
      execute("ROLLBACK");
    } catch (SQLException alreadyRolledBack) {
      cause.addSuppressed(alreadyRolledBack);
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** A failure whose words follow "The store in FOLDER". */
  TufaException refusal(String problem) {
    return new TufaException(ErrorCode.STORE, "The store in " + place + " " + problem);
  }

  private TufaException failure(SQLException e) {
    String message =
        switch (code(e)) {
          case SQLITE_CANTOPEN, SQLITE_READONLY, SQLITE_PERM -> unwritable(place);
          case SQLITE_FULL ->
              "The store in %s is out of space. Free some and run the statement again; the answers saved so far are kept."
                  .formatted(place);
          case SQLITE_CORRUPT, SQLITE_NOTADB ->
              "The store in %s is damaged. Restore the folder from a backup, or move it aside to start an empty store."
                  .formatted(place);
          case SQLITE_BUSY, SQLITE_LOCKED ->
              "The store in %s is locked by another program. Close that program and run the statement again."
                  .formatted(place);
          default ->
              "The store in %s failed: %s. Check that its disk is local and has room, or set store to another folder."
                  .formatted(place, e.getMessage());
        };
    return new TufaException(ErrorCode.STORE, message, e);
  }

  private static String unwritable(String place) {
    return "The store in %s cannot be written. Make that a folder you may write to, or set store to another folder or to none."
        .formatted(place);
  }

  private static SQLiteErrorCode code(SQLException e) {
    return SQLiteErrorCode.getErrorCode(e.getErrorCode());
  }

  @Override
  public synchronized void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }
}
