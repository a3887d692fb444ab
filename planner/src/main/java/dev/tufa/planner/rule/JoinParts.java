package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** A join's conjuncts, sorted by the side that they read. */
final class JoinParts {
  private final Join join;
  private final List<RexNode> left = new ArrayList<>();
  private final List<RexNode> right = new ArrayList<>();
  private final List<RexNode> kept = new ArrayList<>();

  /** A constant never moves, since above the join it can show that neither side is needed. */
  JoinParts(
      Join join, RexNode condition, Predicate<RexNode> mayGoLeft, Predicate<RexNode> mayGoRight) {
    this.join = join;
    int width = join.getLeft().getRowType().getFieldCount();
    // Such a join stores its sides, so they must not come to depend on an outer row.
    boolean storesSides = Expressions.needsModel(join.getCondition());
    for (RexNode conjunct : RelOptUtil.conjunctions(condition)) {
      ImmutableBitSet columns = RelOptUtil.InputFinder.bits(conjunct);
      boolean moves =
          !columns.isEmpty()
              && Expressions.isMovable(conjunct)
              && !(storesSides
                  && Expressions.contains(conjunct, RexCorrelVariable.class::isInstance));
      if (moves && columns.length() <= width && mayGoLeft.test(conjunct)) {
        left.add(conjunct);
      } else if (moves && columns.nextSetBit(0) >= width && mayGoRight.test(conjunct)) {
        right.add(RexUtil.shift(conjunct, -width));
      } else {
        kept.add(conjunct);
      }
    }
  }

  /** The conjuncts of a filter above the join that are wanted below it, and may go there. */
  static JoinParts ofFilter(Filter filter, Join join, Predicate<RexNode> wanted) {
    return new JoinParts(
        join,
        filter.getCondition(),
        conjunct -> !join.getJoinType().generatesNullsOnLeft() && wanted.test(conjunct),
        conjunct -> !join.getJoinType().generatesNullsOnRight() && wanted.test(conjunct));
  }

  boolean anyMoves() {
    return !left.isEmpty() || !right.isEmpty();
  }

  List<RexNode> kept() {
    return kept;
  }

  /** The join on a condition, over its filtered sides. */
  RelNode join(RelBuilder builder, RexNode condition) {
    return join.copy(
        join.getTraitSet(),
        condition,
        builder.push(join.getLeft()).filter(left).build(),
        builder.push(join.getRight()).filter(right).build(),
        join.getJoinType(),
        false);
  }
}
