package dev.tufa.planner.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.calcite.rel.RelNode;

/**
 * Runs the classical fragments of one statement, and keeps what passes between them. Closing it
 * ends its results and frees all that it stored.
 */
public interface Workspace extends AutoCloseable {
  /** Copies in a table's rows, which later fragments then read, and warns if they have gaps. */
  @CanIgnoreReturnValue
  Optional<String> fetch(ForeignTable table, Demand demand);

  /** The columns that a fragment would give. */
  List<Column> describe(RelNode fragment);

  /** Runs a fragment, and streams its rows. */
  BatchedRows query(RelNode fragment);

  /** Runs an aggregate that gives one whole number; NULL is 0. */
  long number(RelNode fragment);

  /** Runs a fragment, and shows its rows batch by batch. A batch lasts only as long as the call. */
  void read(RelNode fragment, Consumer<VectorSchemaRoot> batches);

  /** Runs a fragment once and keeps its rows; returns a name for a {@link StoredRows}. */
  String store(RelNode fragment);

  /** The same, but empty if the fragment fails or takes too long. The statement can go on. */
  Optional<String> tryStore(RelNode fragment, Duration limit);

  /** Keeps a copy of the rows; returns a name for a {@link StoredRows}. */
  String store(VectorSchemaRoot rows);

  /** A fragment's rows as a {@link Shelf} or an {@link Export} takes them. */
  default Output output(RelNode fragment, List<Column> columns) {
    return new Output(this, fragment, columns);
  }

  /** Empty for an engine on one machine. */
  default Optional<Workers> workers() {
    return Optional.empty();
  }

  /** Allocates the vectors that go to {@link #store(VectorSchemaRoot)}. */
  BufferAllocator allocator();

  @Override
  void close();
}
