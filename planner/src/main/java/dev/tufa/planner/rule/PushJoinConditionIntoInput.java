package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.tools.RelBuilder;

/**
 * Moves a classical conjunct of ON to the side that it reads, unless the join keeps all that side's
 * rows.
 */
final class PushJoinConditionIntoInput extends NodeRule<LogicalJoin> {
  PushJoinConditionIntoInput() {
    super(LogicalJoin.class);
  }

  @Override
  protected Optional<RelNode> apply(LogicalJoin join, RelBuilder builder) {
    var parts =
        new JoinParts(
            join,
            join.getCondition(),
            conjunct ->
                !join.getJoinType().generatesNullsOnRight() && !Expressions.needsModel(conjunct),
            conjunct ->
                !join.getJoinType().generatesNullsOnLeft() && !Expressions.needsModel(conjunct));
    return parts.anyMoves()
        ? Optional.of(parts.join(builder, builder.and(parts.kept())))
        : Optional.empty();
  }
}
