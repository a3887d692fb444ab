package dev.tufa.planner.rule;

import dev.tufa.cost.Choices;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.SemanticJoin;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;

/**
 * A join adds no distinct texts, so a semantic conjunct that reads one side belongs above it. It
 * goes below if the join explodes, or if the join is a semantic one that should come after it.
 */
final class PushSemanticFilterBelowJoin extends PairRule<Filter, LogicalJoin> {
  PushSemanticFilterBelowJoin() {
    super(Filter.class, LogicalJoin.class);
  }

  @Override
  Optional<RelNode> apply(Filter filter, LogicalJoin join, RelBuilder builder) {
    JoinParts parts =
        JoinParts.ofFilter(
            filter,
            join,
            conjunct -> Expressions.needsModel(conjunct) && goesFirst(conjunct, filter, join));
    return parts.anyMoves()
        ? Optional.of(
            rest(builder.push(parts.join(builder, join.getCondition())), filter, parts.kept()))
        : Optional.empty();
  }

  private static boolean goesFirst(RexNode conjunct, Filter filter, Join join) {
    if (Expressions.hasMatches(conjunct) || Expressions.needsModel(join.getCondition())) {
      return true;
    }
    List<RexNode> pairwise =
        RelOptUtil.conjunctions(filter.getCondition()).stream()
            .filter(other -> Expressions.hasMatches(other))
            .toList();
    if (!pairwise.isEmpty()) {
      return !SemanticJoin.canDecide(pairwise.get(0), join)
          || rankOnItsSide(conjunct, join) <= rank(join, pairwise.get(0));
    }
    RelMetadataQuery metadata = join.getCluster().getMetadataQuery();
    return Choices.explodes(
        metadata.getRowCount(join),
        Math.max(metadata.getRowCount(join.getLeft()), metadata.getRowCount(join.getRight())));
  }

  private static double rankOnItsSide(RexNode conjunct, Join join) {
    int width = join.getLeft().getRowType().getFieldCount();
    return RelOptUtil.InputFinder.bits(conjunct).length() <= width
        ? rank(join.getLeft(), conjunct)
        : rank(join.getRight(), RexUtil.shift(conjunct, -width));
  }
}
