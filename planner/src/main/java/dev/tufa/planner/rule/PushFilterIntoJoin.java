package dev.tufa.planner.rule;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.tufa.planner.semantic.Expressions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.tools.RelBuilder;

/**
 * Moves a classical conjunct to the side of a join that it reads, or else into an inner join's ON.
 */
final class PushFilterIntoJoin extends PairRule<Filter, LogicalJoin> {
  PushFilterIntoJoin() {
    super(Filter.class, LogicalJoin.class);
  }

  @Override
  Optional<RelNode> apply(Filter filter, LogicalJoin join, RelBuilder builder) {
    JoinParts parts =
        JoinParts.ofFilter(filter, join, conjunct -> !Expressions.needsModel(conjunct));
    Map<Boolean, List<RexNode>> joining =
        parts.kept().stream()
            .collect(
                Collectors.partitioningBy(
                    conjunct ->
                        join.getJoinType() == JoinRelType.INNER && isJoinCondition(conjunct)));
    List<RexNode> on = requireNonNull(joining.get(true));
    if (!parts.anyMoves() && on.isEmpty()) {
      return Optional.empty();
    }
    builder.push(
        parts.join(builder, builder.and(Iterables.concat(List.of(join.getCondition()), on))));
    return Optional.of(rest(builder, filter, requireNonNull(joining.get(false))));
  }

  /** The engine takes neither subqueries nor outer rows in every ON. */
  static boolean isJoinCondition(RexNode conjunct) {
    return Expressions.isMovable(conjunct)
        && !RelOptUtil.InputFinder.bits(conjunct).isEmpty()
        && !Expressions.contains(
            conjunct,
            part ->
                part instanceof RexSubQuery
                    || part instanceof RexCorrelVariable
                    || Expressions.isSemanticCall(part));
  }
}
