package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Moves those conjuncts of a filter that can go there below its input, towards a model's work. */
abstract class PushFilter<C extends RelNode> extends PairRule<Filter, C> {
  PushFilter(Class<C> child) {
    super(Filter.class, child);
  }

  /** The conjunct over the columns below, if it may go there. */
  abstract Optional<RexNode> below(RexNode conjunct, C child, RelBuilder builder);

  @Override
  final Optional<RelNode> apply(Filter filter, C child, RelBuilder builder) {
    Map<RexNode, RexNode> pushed = new LinkedHashMap<>();
    List<RexNode> kept = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
      (Expressions.isMovable(conjunct)
              ? below(conjunct, child, builder)
              : Optional.<RexNode>empty())
          .ifPresentOrElse(moved -> pushed.put(conjunct, moved), () -> kept.add(conjunct));
    }
    if (!kept.stream().allMatch(Expressions::needsModel)) {
      // A semantic conjunct must not overtake a classical one that has to stay.
      pushed.keySet().stream().filter(Expressions::needsModel).forEach(kept::add);
      pushed.keySet().removeIf(Expressions::needsModel);
    }
    if (pushed.isEmpty()) {
      return Optional.empty();
    }
    builder.push(
        Expressions.mapInputs(
            child, input -> builder.push(input).filter(retyped(pushed.values(), input)).build()));
    return Optional.of(rest(builder, filter, kept));
  }

  /** The inputs of a union need not have its types. */
  private static List<RexNode> retyped(Collection<RexNode> conjuncts, RelNode input) {
    return Expressions.substitute(
        List.copyOf(conjuncts),
        List.copyOf(input.getCluster().getRexBuilder().identityProjects(input.getRowType())));
  }
}
