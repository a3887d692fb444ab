package dev.tufa.planner.semantic;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;

/** Moves a join's semantic condition into a filter, where it can be lifted like any other. */
public final class Joins {
  private Joins() {}

  /**
   * An inner join becomes a filter over a classical join. An outer join finds its pairs in that
   * same way, as pairs of row numbers, and then joins both inputs back to them.
   */
  public static RelNode withConditionInFilter(Join join) {
    RelBuilder builder = Plans.builder(join.getCluster());
    if (join.getJoinType() == JoinRelType.INNER) {
      return matches(
          join, builder.push(join.getLeft()).push(join.getRight()).join(JoinRelType.INNER).build());
    }
    RelNode left = new Materialize(join.getLeft());
    RelNode right = new Materialize(join.getRight());
    int leftWidth = join.getLeft().getRowType().getFieldCount();
    int width = join.getRowType().getFieldCount();

    RelNode pairs =
        pairsOfNumbers(join, builder.push(left).push(right).join(JoinRelType.INNER).build());

    builder.push(left).push(pairs);
    builder.join(
        join.getJoinType().generatesNullsOnRight() ? JoinRelType.LEFT : JoinRelType.INNER,
        builder.equals(builder.field(2, 0, leftWidth), builder.field(2, 1, 0)));
    builder
        .push(right)
        .join(
            join.getJoinType(),
            builder.equals(
                builder.field(2, 0, leftWidth + 2), builder.field(2, 1, width - leftWidth)));
    List<RexNode> columns = new ArrayList<>(builder.fields().subList(0, leftWidth));
    columns.addAll(builder.fields().subList(leftWidth + 3, width + 3));
    return builder.project(columns).build();
  }

  private static RelNode pairsOfNumbers(Join join, RelNode product) {
    int leftWidth = join.getLeft().getRowType().getFieldCount();
    int width = join.getRowType().getFieldCount();
    RelBuilder builder = Plans.builder(join.getCluster()).push(product);
    if (join.getVariablesSet().isEmpty()) {
      return builder
          .filter(RexUtil.shift(join.getCondition(), leftWidth, 1))
          .project(builder.field(leftWidth), builder.field(width + 1))
          .build();
    }
    // Subqueries count on the columns as they were, so both numbers go to the end.
    List<RexNode> reordered = new ArrayList<>(builder.fields());
    reordered.add(width, reordered.remove(leftWidth));
    return builder
        .push(matches(join, builder.project(reordered).build()))
        .project(builder.field(width), builder.field(width + 1))
        .build();
  }

  private static RelNode matches(Join join, RelNode product) {
    return LogicalFilter.create(
        product, join.getCondition(), ImmutableSet.copyOf(join.getVariablesSet()));
  }
}
