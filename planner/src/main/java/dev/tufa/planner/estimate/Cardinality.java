package dev.tufa.planner.estimate;

import dev.tufa.cost.Range;
import dev.tufa.operators.forecast.Forecast;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticFunction;
import dev.tufa.planner.semantic.SemanticJoin;
import dev.tufa.planner.stage.Probes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.metadata.RelMdUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** How many rows each node of a lifted plan gives. */
final class Cardinality {
  private static final int MOST_GUESSED_GROUPS = 1_000;

  private final Statistics statistics;
  private final Pilot pilot;
  private final Function<RelNode, Forecast> forecasts;

  Cardinality(Statistics statistics, Pilot pilot, Function<RelNode, Forecast> forecasts) {
    this.statistics = statistics;
    this.pilot = pilot;
    this.forecasts = forecasts;
  }

  /** The engine counts what is classical. */
  Range rows(RelNode node) {
    boolean crossJoin = node instanceof Join join && join.getCondition().isAlwaysTrue();
    return (Expressions.isReadable(node) && !crossJoin
            ? statistics.count(node)
            : Optional.<Long>empty())
        .map(count -> Range.of((double) count))
        .orElseGet(
            () ->
                node instanceof Aggregate groups
                        && groups.getGroupCount() > 0
                        && Aggregate.isSimple(groups)
                    ? distinct(groups.getInput(), groups.getGroupSet())
                    : derive(node, this::rows));
  }

  /** How many combinations of values some columns have. */
  Range distinct(RelNode node, ImmutableBitSet columns) {
    RelBuilder builder = Plans.builder(node.getCluster()).push(node);
    Range rows = rows(node);
    return Origin.of(node, builder.fields(columns))
        .flatMap(
            origin ->
                origin.isClassical() && !Expressions.isCorrelated(origin.projected())
                    ? statistics.count(builder.push(origin.projected()).distinct().build())
                    : labels(origin.values()))
        .map(most -> new Range(Math.min(1, rows.low()), most, most).min(rows))
        .orElseGet(() -> guessGroups(rows));
  }

  /** How many values a call can give, if it says so itself. */
  private static Optional<Long> labels(List<RexNode> values) {
    return values.size() == 1
            && values.get(0) instanceof RexCall call
            && SemanticFunction.CLASSIFY.isCalledBy(call)
            && SemanticFunction.details(call).get(0) instanceof RexLiteral
        ? Optional.of(SemanticFunction.details(call).size() + 1L)
        : Optional.empty();
  }

  private static Range guessGroups(Range rows) {
    return new Range(Math.min(1, rows.low()), Math.sqrt(rows.likely()), rows.high());
  }

  /** The engine counts only the tables, so that pricing a query does not run it. */
  Range rowsUnmeasured(RelNode node) {
    return node.getInputs().isEmpty() ? rows(node) : derive(node, this::rowsUnmeasured);
  }

  /** The share of its input's rows that a node keeps; for a join, of either input's. */
  Range kept(RelNode node) {
    if (Probes.isProbe(node)) {
      return Range.ZERO;
    } else if (node instanceof Filter filter) {
      return RelOptUtil.conjunctions(filter.getCondition()).stream()
          .map(conjunct -> selectivity(filter.getInput(), conjunct))
          .reduce(Range.ONE, Range::times);
    } else if (node instanceof SemanticJoin) {
      return forecasts.apply(node).selectivity().min(Range.ONE);
    } else if (node instanceof Sort sort && sort.fetch != null) {
      double wanted = Plans.count(sort.fetch);
      Range rows = rows(sort.getInput());
      return new Range(
              wanted / Math.max(1, rows.high()),
              wanted / Math.max(1, rows.likely()),
              wanted / Math.max(1, rows.low()))
          .min(Range.ONE);
    }
    return Range.ONE;
  }

  /** The share of its rows that the semantic work in a plan keeps. */
  Range survival(RelNode plan) {
    return Expressions.isReadable(plan)
        ? Range.ONE
        : plan.getInputs().stream().map(this::survival).reduce(kept(plan), Range::times);
  }

  private Range selectivity(RelNode input, RexNode conjunct) {
    if (input instanceof SemanticColumn column
        && column.use() == SemanticColumn.Use.CONDITION
        && conjunct instanceof RexInputRef) {
      return forecasts.apply(column).selectivity();
    }
    return Origin.of(input, List.of(conjunct))
        .filter(origin -> !origin.isClassical())
        .flatMap(pilot::selectivity)
        .orElseGet(() -> new Range(0, RelMdUtil.guessSelectivity(conjunct), 1));
  }

  private Range derive(RelNode node, Function<RelNode, Range> rowsOf) {
    if (node instanceof SemanticJoin join) {
      RelNode input = join.getInput();
      return input instanceof Join sides
          ? rowsOf.apply(sides.getLeft()).times(forecasts.apply(node).selectivity())
          : rowsOf.apply(input).times(Range.ANY_SHARE);
    }
    List<Range> inputs = node.getInputs().stream().map(rowsOf).toList();
    if (inputs.isEmpty()) {
      return new Range(0, 1, MOST_GUESSED_GROUPS);
    }
    Range first = inputs.get(0);
    if (node instanceof Filter) {
      return first.times(kept(node));
    } else if (node instanceof Sort sort) {
      Range rest = first.map(rows -> Math.max(0, rows - Plans.count(sort.offset)));
      return sort.fetch == null ? rest : rest.min(Range.of(Plans.count(sort.fetch)));
    } else if (node instanceof RowGoal goal && goal.goal().groups().isEmpty()) {
      return first.min(Range.of((double) goal.goal().rows()));
    } else if (node instanceof Aggregate aggregate) {
      return aggregate.getGroupCount() == 0 ? Range.ONE : guessGroups(first);
    } else if (node instanceof Union) {
      return inputs.stream().reduce(Range.ZERO, Range::plus);
    } else if (node instanceof Join join) {
      // Most joins follow a key, and give about as many rows as their larger input.
      Range second = inputs.get(1);
      return join.getCondition().isAlwaysTrue()
          ? first.times(second)
          : new Range(
              join.getJoinType().generatesNullsOnRight() ? first.low() : 0,
              Math.max(first.likely(), second.likely()),
              first.high() + second.high());
    } else if (node instanceof Uncollect || node instanceof Correlate) {
      return first.times(new Range(0, 10, MOST_GUESSED_GROUPS));
    }
    return first;
  }
}
