package dev.tufa.duckdb;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.image.ImageLoan;
import dev.tufa.duckdb.documents.FolderTable;
import dev.tufa.duckdb.documents.Gaps;
import dev.tufa.duckdb.sql.DuckDbSql;
import dev.tufa.planner.engine.BatchedRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.SourceChanged;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** One statement's own connection, and the tables that it has stored. They spill to disk. */
public final class DuckDbWorkspace implements Workspace {

  private final Database database;
  private final Consumer<Workspace> onClose;
  private final String prefix = "stage_" + UUID.randomUUID().toString().replace("-", "") + "_";
  private final List<String> tables = new ArrayList<>();
  private final Map<Table, String> fetched = new HashMap<>();
  private final ImageLoan images = new ImageLoan();
  private @Nullable BufferAllocator allocator;
  private boolean closed;

  DuckDbWorkspace(Database database, Consumer<Workspace> onClose) {
    this.database = database;
    this.onClose = onClose;
  }

  @Override
  @CanIgnoreReturnValue
  public Optional<String> fetch(ForeignTable table, Demand demand) {
    String copy = prefix + tables.size();
    database.execute("CREATE TABLE " + copy + ForeignRows.layout(table, demand));
    tables.add(copy);
    Optional<String> warning =
        demand.rows() > 0 ? fill(copy, table.through(images), demand) : Optional.empty();
    fetched.put(table, ForeignRows.select(table, demand.columns(), "FROM " + copy));
    return warning;
  }

  private Optional<String> fill(String copy, ForeignTable source, Demand demand) {
    if (source instanceof FolderTable folder) {
      var gaps = new Gaps(folder);
      database.append(copy, gaps, demand);
      return gaps.warning();
    }
    database.append(copy, source, demand);
    return Optional.empty();
  }

  @Override
  public List<Column> describe(RelNode fragment) {
    return run(fragment, database::describe);
  }

  /**
   * DuckDB's driver ends a streamed result in silence if the query fails half way. So the query
   * runs to its end into a table, which can spill, and only the table is streamed.
   */
  @Override
  public BatchedRows query(RelNode fragment) {
    return database.stream("SELECT * FROM " + store(fragment));
  }

  @Override
  public long number(RelNode fragment) {
    return run(fragment, this::number);
  }

  @Override
  public void read(RelNode fragment, Consumer<VectorSchemaRoot> batches) {
    run(
        fragment,
        sql ->
            database.query(
                sql,
                rows -> {
                  DuckDbRows.export(rows, allocator(), batches);
                  return rows;
                }),
        moved -> {
          // The batches that were handed over cannot be taken back.
          throw SourceChanged.failure(moved);
        });
  }

  @Override
  public String store(RelNode fragment) {
    return run(fragment, sql -> create(sql, Duration.ZERO));
  }

  @Override
  public Optional<String> tryStore(RelNode fragment, Duration limit) {
    try {
      return Optional.of(run(fragment, sql -> create(sql, limit)));
    } catch (TufaException e) {
      if (e.code() == ErrorCode.CANCELLED) {
        throw e;
      }
      return Optional.empty();
    }
  }

  @Override
  public String store(VectorSchemaRoot rows) {
    String table = prefix + tables.size();
    database.load(table, rows, allocator());
    tables.add(table);
    return table;
  }

  @Override
  public BufferAllocator allocator() {
    if (allocator == null) {
      ArrowAccess.ensure();
      allocator = new RootAllocator();
    }
    return allocator;
  }

  @Override
  @SuppressWarnings("try") // The allocator is there only to be closed, after the connection.
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    images.close();
    onClose.accept(this);
    try (BufferAllocator unused = allocator;
        database) {
      tables.forEach(table -> database.tidy("DROP TABLE " + table));
    }
  }

  public void execute(String sql) {
    database.execute(sql);
  }

  /** Runs a statement that reads a table. The function is given what stands after FROM for it. */
  public void execute(Table table, UnaryOperator<String> statement) {
    run(
        tables -> statement.apply(tables.apply(table)),
        sql -> {
          execute(sql);
          return table;
        },
        moved -> {
          execute(table, statement);
          return table;
        });
  }

  /** Keeps the rows of a query, and returns their name. */
  public String store(String query) {
    return create(query, Duration.ZERO);
  }

  public List<Column> describe(String query) {
    return database.describe(query);
  }

  /** A folder that statements may write and read. */
  public Path scratch() {
    return database.scratch().path();
  }

  /** Starts a query on what is stored here. */
  public BatchedRows stream(String sql) {
    return database.stream(sql);
  }

  /** Runs a query that gives one number. */
  public long number(String sql) {
    return database.query(
        sql,
        rows -> {
          rows.next();
          return rows.getLong(1);
        });
  }

  /** The work is done again if a table has moved to a copy meanwhile, which each does only once. */
  private <T> T run(RelNode fragment, Function<String, T> work) {
    return run(fragment, work, moved -> run(fragment, work));
  }

  @CanIgnoreReturnValue
  private <T> T run(RelNode fragment, Function<String, T> work, Function<Table, T> ifMoved) {
    return run(tables -> DuckDbSql.query(fragment, tables), work, ifMoved);
  }

  /** A file that changed meanwhile spoils the result, and is the true cause of any failure. */
  @CanIgnoreReturnValue
  private <T> T run(
      Function<Function<Table, String>, String> writer,
      Function<String, T> work,
      Function<Table, T> ifMoved) {
    Map<Table, String> read = new LinkedHashMap<>();
    String sql = writer.apply(table -> read.computeIfAbsent(table, this::sqlOf));
    T result;
    try {
      result = work.apply(sql);
    } catch (TufaException e) {
      if (e.code() == ErrorCode.CANCELLED) {
        throw e;
      }
      return moved(read).map(ifMoved).orElseThrow(() -> e);
    }
    return moved(read).map(ifMoved).orElse(result);
  }

  private Optional<Table> moved(Map<Table, String> read) {
    return read.keySet().stream()
        .filter(table -> !sqlOf(table).equals(read.get(table)))
        .findFirst();
  }

  private String sqlOf(Table table) {
    if (!table.restore()) {
      throw SourceChanged.failure(table);
    }
    return fetched.getOrDefault(table, table.sql());
  }

  private String create(String query, Duration limit) {
    String table = prefix + tables.size();
    database.execute("CREATE TABLE " + table + " AS " + query, limit);
    tables.add(table);
    return table;
  }
}
