package dev.tufa.planner.engine;

import java.util.function.Consumer;
import org.apache.arrow.vector.VectorSchemaRoot;

/** A result that can be read as Arrow batches in place of rows. */
public interface BatchedRows extends Rows {
  /** A batch lasts only as long as the call. */
  void forEachBatch(Consumer<VectorSchemaRoot> batches);
}
