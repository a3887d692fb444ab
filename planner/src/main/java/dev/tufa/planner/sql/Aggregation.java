package dev.tufa.planner.sql;

import dev.tufa.planner.engine.EngineAggregate;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;

/** A call of an aggregate or a window function, whose parts are written. */
public record Aggregation<V>(
    SqlAggFunction function,
    boolean distinct,
    boolean ignoresNulls,
    List<V> operands,
    List<SortKey<V>> order,
    Optional<V> filter) {
  public Aggregation {
    if (!(function instanceof EngineAggregate)
        && function.getKind() != SqlKind.COUNT
        && function.getKind() != SqlKind.GROUPING) {
      throw SqlWriter.unsupported(function.getName());
    }
  }
}
