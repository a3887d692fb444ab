package dev.tufa.planner.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;

/**
 * A window whose keys are written.
 *
 * @param arrival the order of the rows that come in, if the engine would lose it
 * @param frame as it stands in the plan
 * @param offsets writes the offset of a bound
 */
public record Window<V>(
    List<V> partition,
    List<SortKey<V>> order,
    List<SortKey<V>> arrival,
    RexWindow frame,
    Function<RexNode, V> offsets) {
  public String partitionBy(Dialect<V> dialect) {
    return partition.isEmpty()
        ? ""
        : partition.stream().map(dialect::sql).collect(joining(", ", "PARTITION BY ", ""));
  }

  /** The frame's clause, with a space before it. */
  public String between(Function<V, String> offset) {
    return (frame.isRows() ? " ROWS" : " RANGE")
        + " BETWEEN "
        + bound(frame.getLowerBound(), offset)
        + " AND "
        + bound(frame.getUpperBound(), offset);
  }

  private String bound(RexWindowBound bound, Function<V, String> spelling) {
    RexNode offset = bound.getOffset();
    return offset == null
        ? bound.toString()
        : spelling.apply(offsets.apply(offset))
            + (bound.isPreceding() ? " PRECEDING" : " FOLLOWING");
  }
}
