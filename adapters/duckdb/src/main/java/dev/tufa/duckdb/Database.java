package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;

import com.sun.management.OperatingSystemMXBean;
import dev.tufa.core.Cancellation;
import dev.tufa.core.DeepStack;
import dev.tufa.core.disk.NativeCopies;
import dev.tufa.duckdb.documents.Chunks;
import dev.tufa.duckdb.files.Scratch;
import dev.tufa.duckdb.sql.Spelling;
import dev.tufa.planner.engine.BatchedRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.c.NativeUtil;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** One connection to DuckDB, whose failures are {@link TufaException}s. */
public final class Database implements AutoCloseable {
  private static final int INTERRUPT_MILLISECONDS = 100;

  /** Shorter SQL cannot nest deeply. */
  private static final int DEEP_CHARACTERS = 2_000;

  private final DuckDBConnection connection;
  private final Cancellation cancellation;
  private final Runnable onInterrupt;
  private final Scratch scratch;

  /** Work with JDBC. */
  public interface Work<A, R> {
    R apply(A argument) throws SQLException;
  }

  private Database(
      DuckDBConnection connection,
      Cancellation cancellation,
      Runnable onInterrupt,
      Scratch scratch) {
    this.connection = connection;
    this.scratch = scratch;
    this.cancellation = cancellation;
    this.onInterrupt = onInterrupt;
  }

  static Database open(List<Path> places) {
    return open(places, Optional.empty());
  }

  static Database open(List<Path> places, Optional<ZoneId> zone) {
    var scratch = new Scratch();
    var options = new Properties();
    options.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    options.setProperty("autoinstall_known_extensions", "false");
    options.setProperty("autoload_known_extensions", "false");
    options.setProperty("temp_directory", scratch.path().toString());
    // The other half is for the JVM and the embedded models.
    options.setProperty(
        "memory_limit",
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / 2
            + "B");
    try {
      var database =
          new Database(
              (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", options),
              new Cancellation(),
              () -> {}, // All statements share this connection, so none may cancel it.
              scratch);
      NativeCopies.deleteLoaded();
      Chunks.define(database.connection);
      database.execute(
          "SET allowed_directories = " + list(places.stream().filter(Files::isDirectory)));
      database.execute("SET allowed_paths = " + list(places.stream().filter(Files::isRegularFile)));
      zone.ifPresent(
          it -> database.execute("SET GLOBAL TimeZone = " + Spelling.string(it.getId())));
      database.execute("SET enable_external_access = false");
      database.execute("SET lock_configuration = true");
      return database;
    } catch (SQLException e) {
      scratch.close();
      throw EngineErrors.of(e);
    }
  }

  /** Another connection to the same database, which works alongside this one. */
  Database duplicate(Cancellation itsCancellation) {
    return new Database(
        guarded(connection, DuckDBConnection::duplicate),
        itsCancellation,
        itsCancellation::cancel,
        scratch);
  }

  public Scratch scratch() {
    return scratch;
  }

  void execute(String sql) {
    execute(sql, Duration.ZERO);
  }

  /** Fails once it has run for so many whole seconds; zero sets no limit. */
  void execute(String sql, Duration limit) {
    withStatement(
        sql,
        statement -> {
          statement.setQueryTimeout(Math.toIntExact(limit.toSeconds()));
          return statement.execute(sql);
        });
  }

  /** Runs a statement that tidies up, even after cancellation or on an interrupted thread. */
  void tidy(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw EngineErrors.of(e);
    }
  }

  public List<Column> describe(String sql) {
    return withRoom(sql, () -> columnsOf(sql));
  }

  private synchronized List<Column> columnsOf(String sql) {
    return guarded(
        sql,
        text -> {
          try (PreparedStatement statement = connection.prepareStatement(text)) {
            return DuckDbRows.columns(statement.getMetaData());
          }
        });
  }

  /** Runs a query, and hands its result to the reader. */
  public <R> R query(String sql, Work<ResultSet, R> reader) {
    return withStatement(sql, statement -> reader.apply(statement.executeQuery(sql)));
  }

  /** Starts a query whose rows outlive this call. */
  @SuppressWarnings("try") // The rows check for cancellation themselves.
  BatchedRows stream(String sql) {
    Statement statement = guarded(connection, DuckDBConnection::createStatement);
    try (Cancellation.Registration unused = cancelWith(statement)) {
      return new DuckDbRows(statement.executeQuery(sql), cancellation, () -> close(statement));
    } catch (SQLException e) {
      close(statement);
      cancellation.check();
      throw EngineErrors.of(e);
    }
  }

  /** Makes a table of Arrow rows. The allocator must have the same root as theirs. */
  void load(String table, VectorSchemaRoot rows, BufferAllocator allocator) {
    String view = table + "_arrow";
    try (var stream = ArrowArrayStream.allocateNew(allocator)) {
      Data.exportArrayStream(allocator, new OneBatch(allocator, rows), stream);
      try {
        connection.registerArrowStream(view, stream);
        execute("CREATE TABLE " + table + " AS SELECT * FROM " + view);
      } finally {
        // DuckDB releases a stream only if it began to read it, which a cancellation may prevent.
        if (stream.snapshot().release != NativeUtil.NULL) {
          stream.release();
        }
        tidy("DROP VIEW IF EXISTS " + view);
      }
    }
  }

  /** Adds a foreign table's rows to a table of this database. */
  void append(String table, ForeignTable source, Demand demand) {
    try (var appender = connection.createAppender(table)) {
      ForeignRows.copy(source, demand, appender, cancellation);
    } catch (SQLException e) {
      throw EngineErrors.of(e);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw EngineErrors.of(e);
    }
  }

  /** DuckDB plans by recursion on its caller's stack, and an overflow there ends the process. */
  private <R> R withRoom(String sql, Supplier<R> work) {
    return sql.length() < DEEP_CHARACTERS ? work.get() : DeepStack.run(work, onInterrupt);
  }

  private <R> R withStatement(String sql, Work<Statement, R> work) {
    return withRoom(sql, () -> withStatement(work));
  }

  /**
   * One at a time, because a second statement would end the first one's stream in silence. It is
   * not prepared, since DuckDB would plan a query of files again to run it.
   */
  @SuppressWarnings("try") // The registration only has to last as long as the work.
  private synchronized <R> R withStatement(Work<Statement, R> work) {
    return guarded(
        connection,
        open -> {
          try (Statement statement = open.createStatement();
              Cancellation.Registration unused = cancelWith(statement)) {
            return work.apply(statement);
          }
        });
  }

  private <A, R> R guarded(A argument, Work<A, R> work) {
    cancellation.check();
    try {
      return work.apply(argument);
    } catch (SQLException e) {
      cancellation.check();
      throw EngineErrors.of(e);
    }
  }

  private Cancellation.Registration cancelWith(Statement statement) {
    return cancellation.onCancel(() -> interrupt(statement));
  }

  /** DuckDB forgets an interrupt that comes just before a query starts, so it is repeated. */
  private static void interrupt(Statement statement) {
    try {
      if (!statement.isClosed()) {
        statement.cancel();
        CompletableFuture.delayedExecutor(INTERRUPT_MILLISECONDS, TimeUnit.MILLISECONDS)
            .execute(() -> interrupt(statement));
      }
    } catch (SQLException closedMeanwhile) {
      // Then there is nothing left to stop.
    }
  }

  private static void close(Statement statement) {
    try {
      statement.close();
    } catch (SQLException e) {
      throw EngineErrors.of(e);
    }
  }

  private static String list(Stream<Path> paths) {
    return paths.map(path -> Spelling.string(path.toString())).collect(joining(", ", "[", "]"));
  }
}
