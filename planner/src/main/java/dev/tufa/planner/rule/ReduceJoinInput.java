package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;

/**
 * Gives the semantic side of a join the other side's keys as a filter, so that no model is asked
 * about a row that has no partner. Unlike moving the calls above the join, this adds no rows, and
 * other rules can take the filter on through groups and unions.
 */
final class ReduceJoinInput extends NodeRule<LogicalJoin> {
  ReduceJoinInput() {
    super(LogicalJoin.class);
  }

  @Override
  protected Optional<RelNode> apply(LogicalJoin join, RelBuilder builder) {
    if (Mark.REDUCED.isOn(join)) {
      return Optional.empty();
    }
    int width = join.getLeft().getRowType().getFieldCount();
    List<Keys> keyed = new ArrayList<>();
    List<RexNode> left = new ArrayList<>();
    List<RexNode> right = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(join.getCondition())) {
      Keys.of(
              conjunct,
              key -> RelOptUtil.InputFinder.bits(key).length() <= width,
              key -> RelOptUtil.InputFinder.bits(key).nextSetBit(0) >= width)
          .ifPresent(
              keys -> {
                keyed.add(keys);
                RexNode rightKey = RexUtil.shift(keys.second(), -width);
                if (Expressions.needsModel(join.getLeft())
                    && !join.getJoinType().generatesNullsOnRight()) {
                  Keys.among(keys.first(), join.getRight(), rightKey).ifPresent(left::add);
                }
                if (Expressions.needsModel(join.getRight())
                    && !join.getJoinType().generatesNullsOnLeft()) {
                  Keys.among(rightKey, join.getLeft(), keys.first()).ifPresent(right::add);
                }
              });
    }
    if (left.isEmpty() && right.isEmpty()) {
      return keyed.isEmpty() ? Optional.empty() : withVaryingSideStored(join);
    }
    List<RelNode> inputs =
        List.of(
            builder.push(join.getLeft()).filter(left).build(),
            builder.push(join.getRight()).filter(right).build());
    return Optional.of(Mark.REDUCED.putOn((Join) join.copy(join.getTraitSet(), inputs)));
  }

  /**
   * Keys that could differ between two readings are stored, and the next round takes them from
   * there.
   */
  private static Optional<RelNode> withVaryingSideStored(Join join) {
    RelNode stored =
        Expressions.mapInputs(
            join,
            side ->
                Expressions.isReadable(side) && Keys.mayDiffer(side)
                    ? Plans.withoutLastColumn(new Materialize(side))
                    : side);
    return stored.equals(join) || join.getInputs().stream().noneMatch(Expressions::needsModel)
        ? Optional.empty()
        : Optional.of(Mark.REDUCED.putOn((Join) stored));
  }
}
