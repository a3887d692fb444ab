package dev.tufa.duckdb;

import java.io.IOException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/** Rows in memory as an Arrow stream, which is the only form in which DuckDB takes them. */
final class OneBatch extends ArrowReader {
  private final VectorSchemaRoot rows;
  private boolean read;

  OneBatch(BufferAllocator allocator, VectorSchemaRoot rows) {
    super(allocator);
    this.rows = rows;
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    if (read) {
      return false;
    }
    read = true;
    prepareLoadNextBatch();
    loadRecordBatch(new VectorUnloader(rows).getRecordBatch());
    return true;
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  protected void closeReadSource() {}

  @Override
  protected Schema readSchema() {
    return rows.getSchema();
  }
}
