package dev.tufa.spark.engine;

import dev.tufa.planner.engine.BatchedRows;
import dev.tufa.planner.engine.Column;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** A query's finished result, which comes to the driver only if it is read. */
final class StoredResult implements BatchedRows {
  private final String name;
  private final StoredTables stored;
  private final Bridge bridge;
  private @Nullable BatchedRows rows;

  StoredResult(String name, StoredTables stored, Bridge bridge) {
    this.name = name;
    this.stored = stored;
    this.bridge = bridge;
  }

  @Override
  public List<Column> columns() {
    return stored.columns(name);
  }

  @Override
  public boolean next() {
    return rows().next();
  }

  @Override
  public @Nullable Object get(int column) {
    return rows().get(column);
  }

  @Override
  public void forEachBatch(Consumer<VectorSchemaRoot> batches) {
    rows().forEachBatch(batches);
  }

  @Override
  public Optional<String> keep() {
    return Optional.of(stored.keep(name));
  }

  @Override
  public void close() {
    if (rows != null) {
      rows.close();
    }
  }

  private BatchedRows rows() {
    if (rows == null) {
      stored.bringHome(name);
      rows = bridge.local().stream("SELECT * FROM " + name);
    }
    return rows;
  }
}
