package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Joins;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.tools.RelBuilder;

/** Lets an inner join's classical conjuncts run before any model is asked. */
final class PullSemanticConditionAboveJoin extends NodeRule<LogicalJoin> {
  PullSemanticConditionAboveJoin() {
    super(LogicalJoin.class);
  }

  @Override
  protected Optional<RelNode> apply(LogicalJoin join, RelBuilder builder) {
    return join.getJoinType() == JoinRelType.INNER && Expressions.isSemantic(join.getCondition())
        ? Optional.of(Joins.withConditionInFilter(join))
        : Optional.empty();
  }
}
