package dev.tufa.planner.rule;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Collections2;
import com.google.common.collect.Maps;
import dev.tufa.cost.Choices;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Lifter;
import dev.tufa.planner.semantic.SemanticJoin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Splits a filter into one for each semantic conjunct, the cheapest for what it drops first. Those
 * that one cascade can decide stay together, and it orders them itself for each row.
 */
final class OrderSemanticConjuncts extends NodeRule<Filter> {
  private static final int MOST_PERMUTED = 3;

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
    builder.push(input);
    (steps.size() == 1 ? steps : cheapestOrder(input, steps)).forEach(step -> builder.filter(step));
    return Optional.of(builder.build());
  }

  /** Ranks take a step's cost to fall with its rows, and a cascade's hardly does. */
  private static List<RexNode> cheapestOrder(RelNode input, List<RexNode> steps) {
    Map<RexNode, Double> ranks = Maps.toMap(steps, step -> rank(input, step));
    List<RexNode> ranked = steps.stream().sorted(Comparator.comparing(ranks::get)).toList();
    if (steps.size() > MOST_PERMUTED
        || Choices.goesFirstAnyway(cost(input, ranked.subList(0, 1)), cost(input, ranked))) {
      return ranked;
    }
    return Collections.min(
        Collections2.permutations(ranked), Comparator.comparingDouble(order -> cost(input, order)));
  }

  private static double cost(RelNode input, List<RexNode> order) {
    RelNode plan = input;
    for (RexNode step : order) {
      plan = LogicalFilter.create(plan, step);
    }
    RelMetadataQuery metadata = input.getCluster().getMetadataQuery();
    return requireNonNull(metadata.getCumulativeCost(plan))
        .minus(requireNonNull(metadata.getCumulativeCost(input)))
        .getRows();
  }
}
