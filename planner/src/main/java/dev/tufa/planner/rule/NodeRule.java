package dev.tufa.planner.rule;

import static java.util.Objects.requireNonNull;

import dev.tufa.cost.Choices;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * A rule that looks at one node. It sees whole plans below that node, not the planner's vertices.
 */
public abstract class NodeRule<N extends RelNode> extends RelOptRule {
  private final Class<N> type;

  // The way that Calcite prefers takes a generated configuration class for each rule.
  @SuppressWarnings("deprecation")
  protected NodeRule(Class<N> type) {
    super(operand(type, any()), Plans.BUILDERS, null);
    this.type = type;
  }

  /** What should take the node's place, if anything. Only plans that need a model get here. */
  protected abstract Optional<RelNode> apply(N node, RelBuilder builder);

  @Override
  public final void onMatch(RelOptRuleCall call) {
    if (Expressions.needsModel(call.<RelNode>rel(0))) {
      apply(type.cast(Plans.unwrapped(call.rel(0))), call.builder())
          .ifPresent(result -> call.transformTo(result, Map.of(), (before, after) -> after));
    }
  }

  /**
   * Puts a filter, which keeps the variables of the one it was part of, over the builder's plan.
   */
  protected static RelNode rest(RelBuilder builder, Filter original, List<RexNode> conjuncts) {
    return builder.filter(original.getVariablesSet(), conjuncts).build();
  }

  /** The place of a filter among others that could run instead: the lowest goes first. */
  static double rank(RelNode input, RexNode condition) {
    RelMetadataQuery metadata = input.getCluster().getMetadataQuery();
    return Choices.rank(
        requireNonNull(metadata.getNonCumulativeCost(LogicalFilter.create(input, condition)))
            .getRows(),
        requireNonNull(metadata.getSelectivity(input, condition)));
  }
}
