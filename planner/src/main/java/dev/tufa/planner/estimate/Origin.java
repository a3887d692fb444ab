package dev.tufa.planner.estimate;

import com.google.common.collect.ImmutableList;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticJoin;
import dev.tufa.planner.semantic.Shown;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Where the values of some expressions come from, in a form that the engine can read now.
 *
 * @param rows a classical plan that has at least the rows which will reach the expressions
 * @param values the expressions over its columns, with any semantic calls that lay between
 * @param cuts the nodes between, which will drop some of those rows
 */
public record Origin(RelNode rows, List<RexNode> values, List<RelNode> cuts) {
  /** Follows expressions over a node's columns down to the work that is classical. */
  public static Optional<Origin> of(RelNode vertex, List<RexNode> values) {
    RelNode node = vertex.stripped();
    boolean crossJoin = node instanceof Join join && join.getCondition().isAlwaysTrue();
    if (Expressions.isReadable(node) && !crossJoin) {
      return Optional.of(new Origin(Plans.unwrapped(node), values, List.of()));
    } else if (node instanceof Project project) {
      return through(project.getInput(), values, project.getProjects());
    } else if (node instanceof SemanticColumn column) {
      List<RexNode> columns =
          new ArrayList<>(
              node.getCluster().getRexBuilder().identityProjects(column.getInput().getRowType()));
      columns.add(column.expression());
      return through(column.getInput(), values, columns);
    } else if (node instanceof Materialize
        && reads(values).length() < node.getRowType().getFieldCount()) {
      return of(node.getInput(0), values);
    } else if (node instanceof Filter
        || node instanceof Sort
        || node instanceof SemanticJoin
        || node instanceof RowGoal) {
      return of(node.getInput(0), values).map(origin -> origin.cutBy(node));
    } else if (node instanceof Aggregate aggregate
        && Aggregate.isSimple(aggregate)
        && reads(values).length() <= aggregate.getGroupCount()) {
      RelNode input = aggregate.getInput();
      return through(
          input,
          values,
          Plans.builder(node.getCluster()).push(input).fields(aggregate.getGroupSet()));
    } else if (node instanceof Join join) {
      return inOneSide(join, values)
          .map(origin -> origin.cutBy(node))
          .or(
              () ->
                  Expressions.isReadable(node)
                      ? Optional.of(new Origin(Plans.unwrapped(node), values, List.of()))
                      : Optional.empty());
    }
    return Optional.empty();
  }

  public boolean isClassical() {
    return values.stream().noneMatch(Expressions::hasWork);
  }

  /** The values as a plan, if they are classical. */
  public RelNode projected() {
    return Plans.builder(rows.getCluster()).push(rows).project(values).build();
  }

  private Origin cutBy(RelNode cut) {
    return new Origin(rows, values, ImmutableList.<RelNode>builder().addAll(cuts).add(cut).build());
  }

  private static Optional<Origin> through(
      RelNode input, List<RexNode> values, List<RexNode> columns) {
    List<RexNode> below = Expressions.substitute(values, columns);
    return !Expressions.isBloated(below, values) && below.stream().allMatch(Expressions::isMovable)
        ? of(input, below)
        : Optional.empty();
  }

  private static Optional<Origin> inOneSide(Join join, List<RexNode> values) {
    int width = join.getLeft().getRowType().getFieldCount();
    // Of the NULLs that an outer join adds, an expression can make a value that neither side has.
    boolean plain = values.stream().map(Shown::bare).allMatch(RexInputRef.class::isInstance);
    if (reads(values).length() <= width && (plain || !join.getJoinType().generatesNullsOnLeft())) {
      return of(join.getLeft(), values);
    } else if (reads(values).nextSetBit(0) >= width
        && (plain || !join.getJoinType().generatesNullsOnRight())) {
      return of(join.getRight(), RexUtil.shift(values, -width));
    }
    return Optional.empty();
  }

  private static ImmutableBitSet reads(List<RexNode> values) {
    return RelOptUtil.InputFinder.bits(values, null);
  }
}
