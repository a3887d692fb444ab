package dev.tufa.planner.adaptive;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Streams;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.semantic.SemanticFunction;
import dev.tufa.planner.semantic.SemanticJoin;
import dev.tufa.planner.stage.Exchange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Semantic filters that can be given their rows a few at a time.
 *
 * @param filters from the bottom up
 * @param join the semantic join below them, if its left side is what is walked
 */
record Pipeline(RelNode source, List<Filter> filters, Optional<Join> join) {
  /** Empty if the rows would have to be pairs, and sorted or grouped. */
  static Optional<Pipeline> of(RowGoal goal) {
    List<Filter> filters = new ArrayList<>();
    RelNode node = goal.getInput();
    while (RowGoal.isWalked(node)) {
      filters.add(0, (Filter) node);
      node = node.getInput(0);
    }
    if (filters.isEmpty()) {
      return Optional.empty();
    }
    Filter first = filters.get(0);
    List<RexNode> conjuncts = RelOptUtil.conjunctions(first.getCondition());
    if (node instanceof Join sides
        && conjuncts.stream().anyMatch(conjunct -> SemanticJoin.canDecide(conjunct, sides))) {
      return goal.goal().keys().isEmpty() && goal.goal().groups().isEmpty()
          ? Optional.of(new Pipeline(sides.getLeft(), filters, Optional.of(sides)))
          : Optional.empty();
    }
    RelBuilder builder = Plans.builder(node.getCluster()).push(node);
    RelNode source =
        builder
            .filter(
                first.getVariablesSet(),
                conjuncts.stream().filter(conjunct -> !Expressions.needsModel(conjunct)).toList())
            .build();
    filters.set(
        0,
        LogicalFilter.create(
            source,
            builder.and(conjuncts.stream().filter(Expressions::needsModel).toList()),
            ImmutableSet.copyOf(first.getVariablesSet())));
    return Optional.of(new Pipeline(source, filters, Optional.empty()));
  }

  /** The plans that must be classical before a walk begins. */
  Stream<RelNode> otherWork() {
    return Streams.concat(Stream.of(source), join.stream().map(Join::getRight));
  }

  /** Whether any of its calls can be decided by a cascade, without asking about each text. */
  boolean hasCascade() {
    return filters.stream()
        .anyMatch(
            filter ->
                Expressions.contains(
                    filter.getCondition(),
                    part ->
                        SemanticFunction.MEANS.isCalledBy(part)
                            || SemanticFunction.CLASSIFY.isCalledBy(part)));
  }

  /** Every batch must meet the same right side. */
  Pipeline withFixedSide(Exchange exchange) {
    return new Pipeline(
        source,
        filters,
        join.map(
            sides ->
                (Join)
                    sides.copy(
                        sides.getTraitSet(), List.of(source, exchange.fixed(sides.getRight())))));
  }

  /** The rows that some of the source's rows give. */
  RelNode over(RelNode rows) {
    RelNode plan =
        join.isPresent()
            ? join.get().copy(join.get().getTraitSet(), List.of(rows, join.get().getRight()))
            : rows;
    for (Filter filter : filters) {
      plan = filter.copy(filter.getTraitSet(), List.of(plan));
    }
    return plan;
  }
}
