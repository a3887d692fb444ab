package dev.tufa.duckdb;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.sql.SqlWriter;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Workspace;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.calcite.rel.RelNode;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** One statement's own connection, and the tables that it has stored. They spill to disk. */
final class DuckDbWorkspace implements Workspace {
  private static final int BATCH_ROWS = 8_192;

  private final Database database;
  private final Consumer<Workspace> onClose;
  private final String prefix = "stage_" + UUID.randomUUID().toString().replace("-", "") + "_";
  private final List<String> tables = new ArrayList<>();
  private @Nullable BufferAllocator allocator;
  private boolean closed;

  DuckDbWorkspace(Database database, Consumer<Workspace> onClose) {
    this.database = database;
    this.onClose = onClose;
  }

  @Override
  public List<Column> describe(RelNode fragment) {
    return database.describe(SqlWriter.query(fragment));
  }

  /**
   * DuckDB's driver ends a streamed result in silence if the query fails half way. So the query
   * runs to its end into a table, which can spill, and only the table is streamed.
   */
  @Override
  public Rows query(RelNode fragment) {
    return database.stream("SELECT * FROM " + store(fragment));
  }

  @Override
  public void read(RelNode fragment, Consumer<VectorSchemaRoot> batches) {
    database.query(
        SqlWriter.query(fragment),
        rows -> {
          try (var reader =
              (ArrowReader) ((DuckDBResultSet) rows).arrowExportStream(allocator(), BATCH_ROWS)) {
            while (reader.loadNextBatch()) {
              batches.accept(reader.getVectorSchemaRoot());
            }
            return rows;
          } catch (IOException e) {
            throw new SQLException(e.getMessage(), e);
          }
        });
  }

  @Override
  public String store(RelNode fragment) {
    return create(SqlWriter.query(fragment), Duration.ZERO);
  }

  @Override
  public Optional<String> tryStore(RelNode fragment, Duration limit) {
    try {
      return Optional.of(create(SqlWriter.query(fragment), limit));
    } catch (TufaException e) {
      if (e.code() == ErrorCode.CANCELLED) {
        throw e;
      }
      return Optional.empty();
    }
  }

  @Override
  public String store(VectorSchemaRoot rows) {
    String view = prefix + "arrow" + tables.size();
    try (var stream = ArrowArrayStream.allocateNew(allocator())) {
      Data.exportArrayStream(allocator(), new OneBatch(allocator(), rows), stream);
      database.register(view, stream);
      try {
        return create("SELECT * FROM " + view, Duration.ZERO);
      } finally {
        database.tidy("DROP VIEW " + view);
      }
    }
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
    onClose.accept(this);
    try (BufferAllocator unused = allocator;
        database) {
      tables.forEach(table -> database.tidy("DROP TABLE " + table));
    }
  }

  private String create(String query, Duration limit) {
    String table = prefix + tables.size();
    database.execute("CREATE TABLE " + table + " AS " + query, limit);
    tables.add(table);
    return table;
  }
}
