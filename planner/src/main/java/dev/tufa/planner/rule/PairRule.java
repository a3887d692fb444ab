package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Plans;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** A rule that looks at a node and its first input. */
abstract class PairRule<P extends RelNode, C extends RelNode> extends RelOptRule {
  private final Class<P> parent;
  private final Class<C> child;

  // The way that Calcite prefers takes a generated configuration class for each rule.
  @SuppressWarnings("deprecation")
  PairRule(Class<P> parent, Class<C> child) {
    super(operand(parent, operand(child, any())), Plans.BUILDERS, null);
    this.parent = parent;
    this.child = child;
  }

  /** What should take the parent's place, if anything. */
  abstract Optional<RelNode> apply(P parent, C child, RelBuilder builder);

  @Override
  public final void onMatch(RelOptRuleCall call) {
    apply(parent.cast(call.rel(0)), child.cast(call.rel(1)), call.builder())
        .ifPresent(call::transformTo);
  }

  /**
   * Puts a filter, which keeps the variables of the one it was part of, over the builder's plan.
   */
  static RelNode rest(RelBuilder builder, Filter original, List<RexNode> conjuncts) {
    return builder.filter(original.getVariablesSet(), conjuncts).build();
  }
}
