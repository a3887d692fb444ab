package dev.tufa.core.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** One SQLite connection, used by one thread at a time, whose failures name their cure. */
final class Database implements AutoCloseable {
  private static final int PATIENCE_MILLISECONDS = 60_000;
  private static final int SWITCH_ATTEMPTS = 100;

  private final Connection connection;
  private final String place;
  private final Function<Trouble, Trouble> diagnosis;

  /** Why nothing more may be written, as once damage is found. */
  private @Nullable TufaException noWrites;

  private boolean lastWriteHeld;

  /** Work on the connection. */
  interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  /** Reads one row of a result. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** The diagnosis may know better than SQLite what is wrong. */
  Database(String url, String place, Function<Trouble, Trouble> diagnosis) {
    this.diagnosis = diagnosis;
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
    return new Database("jdbc:sqlite::memory:", "memory", trouble -> trouble);
  }

  synchronized void refuseWrites(TufaException why) {
    noWrites = why;
  }

  /** Reads every page. */
  void checkPages() {
    select(
        "PRAGMA quick_check(1)",
        row -> {
          if (!row.getString(1).equals("ok")) {
            throw Trouble.damage(row.getString(1));
          }
          return true;
        });
  }

  /** Does the work, which is to change nothing in the end, unless the last write went well. */
  synchronized void tryWriting(Work<?> work) {
    if (!lastWriteHeld || noWrites != null) {
      write(work);
    }
  }

  /** Lets readers and one writer work at once. A commit then outlives a crash of the process. */
  synchronized void useWriteAheadLog() {
    for (int attempt = 1; noWrites == null; attempt++) {
      try {
        execute("PRAGMA journal_mode = WAL");
        execute("PRAGMA synchronous = NORMAL");
        return;
      } catch (SQLException e) {
        // Of two processes that switch a new file at once, SQLite turns one away without waiting.
        if (Trouble.of(e) != Trouble.LOCKED || attempt == SWITCH_ATTEMPTS) {
          throw failure(e);
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(attempt));
      }
    }
  }

  /** A commit then outlives a power cut too. */
  synchronized void syncEachWrite() {
    try {
      execute("PRAGMA synchronous = FULL");
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Deletes rows, and overwrites what they leave in the file and its log. Returns how many. */
  synchronized int erase(String sql, Object... values) {
    try {
      execute("PRAGMA secure_delete = ON");
      int rows = write(open -> update(open, sql, values));
      execute("PRAGMA wal_checkpoint(TRUNCATE)");
      return rows;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  <T> T read(Work<T> work) {
    return transaction("BEGIN", work);
  }

  /** Takes the write lock first, because SQLite does not wait for it in mid-transaction. */
  @CanIgnoreReturnValue
  synchronized <T> T write(Work<T> work) {
    if (noWrites != null) {
      throw new TufaException(ErrorCode.STORE, noWrites.getMessage(), noWrites.getCause());
    }
    lastWriteHeld = false;
    T result = transaction("BEGIN IMMEDIATE", work);
    lastWriteHeld = true;
    return result;
  }

  /** For what can be worked out again, and so must not fail a statement on a read-only store. */
  void writeIfAble(Work<?> work) {
    try {
      write(work);
    } catch (TufaException e) {
      if (!Trouble.onlyStopsWriting(e)) {
        throw e;
      }
    }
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
          } catch (RuntimeException notAsWritten) {
            throw Trouble.damage(notAsWritten.toString());
          }
        });
  }

  static int update(Connection connection, String sql, @Nullable Object... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      return bound(statement, values).executeUpdate();
    }
  }

  static long number(Connection connection, String sql, @Nullable Object... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet row = bound(statement, values).executeQuery()) {
      if (!row.next()) {
        throw Trouble.damage("A row is missing.");
      }
      return row.getLong(1);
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
    TufaException failure = diagnosis.apply(Trouble.of(e)).in(place, e);
    if (Trouble.of(e) == Trouble.DAMAGED) {
      noWrites = failure;
    }
    return failure;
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
