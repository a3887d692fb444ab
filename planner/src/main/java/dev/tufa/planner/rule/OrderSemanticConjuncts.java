package dev.tufa.planner.rule;

import com.google.common.collect.Maps;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Lifter;
import dev.tufa.planner.semantic.SemanticJoin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Splits a filter into one for each semantic conjunct, the cheapest for what it drops first. Those
 * that one cascade can decide stay together, and it orders them itself for each row.
 */
final class OrderSemanticConjuncts extends NodeRule<Filter> {
  private final Set<RexNode> walked;

  OrderSemanticConjuncts() {
    this(Set.of());
  }

  /**
   * The conditions under a row goal are left to its batches, since a pilot could cost more than
   * they.
   */
  OrderSemanticConjuncts(Set<RexNode> walked) {
    super(Filter.class);
    this.walked = walked;
  }

  @Override
  protected Optional<RelNode> apply(Filter filter, RelBuilder builder) {
    List<RexNode> first = new ArrayList<>();
    List<RexNode> cascade = new ArrayList<>();
    List<RexNode> steps = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
      if (!Expressions.needsModel(conjunct)) {
        first.add(conjunct);
      } else if (!Expressions.isMovable(conjunct)) {
        return Optional.empty();
      } else {
        (Lifter.isCascade(conjunct) ? cascade : steps).add(conjunct);
      }
    }
    if (!cascade.isEmpty()) {
      steps.add(builder.and(cascade));
    }
    if (steps.size() < 2 || walked.contains(filter.getCondition())) {
      return Optional.empty();
    }
    // A semantic join has to lie directly on its two sides.
    Optional<RexNode> match =
        steps.stream().filter(step -> SemanticJoin.canDecide(step, filter.getInput())).findFirst();
    match.ifPresent(first::add);
    match.ifPresent(steps::remove);
    RelNode input = rest(builder.push(filter.getInput()), filter, first);
    Map<RexNode, Double> ranks =
        Maps.toMap(steps, step -> steps.size() == 1 ? 0 : rank(input, step));
    builder.push(input);
    steps.stream().sorted(Comparator.comparing(ranks::get)).forEach(step -> builder.filter(step));
    return Optional.of(builder.build());
  }
}
