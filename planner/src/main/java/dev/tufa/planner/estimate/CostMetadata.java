package dev.tufa.planner.estimate;

import dev.tufa.cost.Choices;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Lifter;
import dev.tufa.planner.semantic.Plans;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Calcite's metadata, with rows, selectivities and costs from the {@link Estimator}. */
public final class CostMetadata extends RelMetadataQuery {
  private final Estimator estimator;
  private final Choices choices;

  public CostMetadata(Estimator estimator, Choices choices) {
    super(Plans.METADATA);
    this.estimator = estimator;
    this.choices = choices;
  }

  @Override
  public Double getRowCount(RelNode node) {
    return estimator.rows(lifted(node)).likely();
  }

  @Override
  public @Nullable Double getSelectivity(RelNode node, @Nullable RexNode predicate) {
    return predicate == null || !Expressions.needsModel(predicate)
        ? super.getSelectivity(node, predicate)
        : getPercentageOriginalRows(LogicalFilter.create(node, predicate))
            / Math.max(1e-9, getPercentageOriginalRows(node));
  }

  @Override
  public Double getDistinctRowCount(
      RelNode node, ImmutableBitSet columns, @Nullable RexNode predicate) {
    return estimator
        .distinct(lifted(predicate == null ? node : LogicalFilter.create(node, predicate)), columns)
        .likely();
  }

  /** The share of its rows that a plan's semantic work keeps. */
  @Override
  public Double getPercentageOriginalRows(RelNode node) {
    return estimator.survival(lifted(node)).likely();
  }

  /** In dollars, for the semantic work alone: beside it the engine's is free. */
  @Override
  public RelOptCost getCumulativeCost(RelNode node) {
    return new RelOptCostImpl(choices.cost(estimator.total(lifted(node))));
  }

  @Override
  public RelOptCost getNonCumulativeCost(RelNode node) {
    return node.getInputs().stream()
        .map(this::getCumulativeCost)
        .reduce(getCumulativeCost(node), RelOptCost::minus);
  }

  private static RelNode lifted(RelNode node) {
    return Lifter.lift(Plans.unwrapped(node));
  }
}
