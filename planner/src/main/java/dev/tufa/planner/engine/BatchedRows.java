package dev.tufa.planner.engine;

import java.util.Optional;
import java.util.function.Consumer;
import org.apache.arrow.vector.VectorSchemaRoot;

/** A result that can be read as Arrow batches in place of rows. */
public interface BatchedRows extends Rows {
  /** A batch lasts only as long as the call. */
  void forEachBatch(Consumer<VectorSchemaRoot> batches);

  /** Leaves the rows on a cluster past the statement, and says where; empty if they are on none. */
  default Optional<String> keep() {
    return Optional.empty();
  }
}
