package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Moves a conjunct that reads one side of a join to that side. A semantic one moves only if a model
 * will be asked about the join's pairs; otherwise the join cuts its texts for free.
 */
final class PushFilterIntoJoin extends PairRule<Filter, LogicalJoin> {
  PushFilterIntoJoin() {
    super(Filter.class, LogicalJoin.class);
  }

  @Override
  Optional<RelNode> apply(Filter filter, LogicalJoin join, RelBuilder builder) {
    boolean asksPairs = hasMatches(filter.getCondition()) || hasMatches(join.getCondition());
    int leftWidth = join.getLeft().getRowType().getFieldCount();
    List<RexNode> left = new ArrayList<>();
    List<RexNode> right = new ArrayList<>();
    List<RexNode> kept = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
      ImmutableBitSet columns = RelOptUtil.InputFinder.bits(conjunct);
      // A constant stays, since above the join it can show that neither side is needed.
      boolean moves =
          !columns.isEmpty()
              && Expressions.isMovable(conjunct)
              && !hasMatches(conjunct)
              && (asksPairs || !Expressions.isSemantic(conjunct));
      if (moves && columns.length() <= leftWidth && !join.getJoinType().generatesNullsOnLeft()) {
        left.add(conjunct);
      } else if (moves
          && columns.nextSetBit(0) >= leftWidth
          && !join.getJoinType().generatesNullsOnRight()) {
        right.add(RexUtil.shift(conjunct, -leftWidth));
      } else {
        kept.add(conjunct);
      }
    }
    if (left.isEmpty() && right.isEmpty()) {
      return Optional.empty();
    }
    List<RelNode> inputs =
        List.of(
            builder.push(join.getLeft()).filter(left).build(),
            builder.push(join.getRight()).filter(right).build());
    return Optional.of(rest(builder.push(join.copy(join.getTraitSet(), inputs)), filter, kept));
  }

  private static boolean hasMatches(RexNode condition) {
    return Expressions.contains(condition, SemanticFunction.MATCHES::isCalledBy);
  }
}
