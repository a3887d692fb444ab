package dev.tufa.planner.engine;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * What a statement needs of a {@link ForeignTable}. The engine applies every condition again, so a
 * source may give more rows.
 *
 * @param alternatives a row is needed if it meets all the restrictions of any one of these
 * @param rows how many rows are enough
 */
public record Demand(ImmutableBitSet columns, Set<List<Restriction>> alternatives, long rows) {
  public static final long ALL_ROWS = Long.MAX_VALUE;
  public static final Demand NOTHING = new Demand(ImmutableBitSet.of(), Set.of(), 0);

  /** What serves two uses of one table. */
  public Demand or(Demand other) {
    return new Demand(
        columns.union(other.columns),
        ImmutableSet.copyOf(Sets.union(alternatives, other.alternatives)),
        Math.max(rows, other.rows));
  }
}
