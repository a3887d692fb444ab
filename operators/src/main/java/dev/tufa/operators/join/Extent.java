package dev.tufa.operators.join;

import dev.tufa.cost.PairSearches;

/**
 * How large a join is.
 *
 * @param rows those of the side that it is seen from
 */
public record Extent(int rows, int others, long pairs) {
  /** Whether a search would ask about much of it anyway. */
  public boolean small() {
    return PairSearches.few((double) pairs, Math.min(rows, others));
  }
}
