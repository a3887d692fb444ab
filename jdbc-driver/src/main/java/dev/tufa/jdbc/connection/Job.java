package dev.tufa.jdbc.connection;

import dev.tufa.Cost;
import dev.tufa.planner.engine.Rows;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of one statement behind a {@link Gateway}. */
public interface Job {
  /**
   * Returns once the semantic work is done, with rows to be closed unless there is no result.
   *
   * @param maxRows 0 for no limit
   */
  Optional<Rows> execute(String sql, List<@Nullable Object> parameters, long maxRows);

  /** Stops the statement, from any thread. */
  void cancel();

  /** What the statement cost, whether it succeeded or failed. */
  Cost cost();

  /** Whether it had semantic work, and so a cost worth telling. */
  boolean semantic();
}
