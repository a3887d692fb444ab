package dev.tufa.jdbc;

import dev.tufa.Cost;
import dev.tufa.Progress;
import java.util.OptionalLong;

/** Hears how a connection's statements go, and what each one cost. */
public interface StatementListener {
  /** Long work has moved on. This may be called often, and from any thread. */
  default void progressed(Progress step) {}

  /** The long work is over, whether it gave rows or failed. */
  default void executed() {}

  /**
   * The statement has failed, has no result, or has had its result closed.
   *
   * @param rows the size of the result, if it was read to its end
   */
  default void finished(Cost cost, OptionalLong rows) {}
}
