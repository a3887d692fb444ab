package dev.tufa.planner.estimate;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Range;
import dev.tufa.operators.Operators;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Lifter;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.stage.Decisions;
import dev.tufa.planner.stage.Exchange;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.Scope;
import dev.tufa.planner.stage.Stages;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mappings;

/**
 * Measures the selectivity of any semantic condition, on a sample whose answers the store keeps.
 */
final class Pilot {
  private static final int MOST_ROWS = 40;
  private static final int FEWEST_ROWS = 5;

  /** A pilot that only orders steps takes at most one row in so many. */
  private static final int THRIFT = 10;

  private final Execution execution;
  private final Effort effort;
  private final Statistics statistics;
  private final Map<RelDigest, Optional<Range>> measured = new HashMap<>();

  Pilot(Execution execution, Effort effort, Statistics statistics) {
    this.execution = execution;
    this.effort = effort;
    this.statistics = statistics;
  }

  /** The origin's one value is the condition. */
  Optional<Range> selectivity(Origin origin) {
    RexNode condition = origin.values().get(0);
    ImmutableBitSet used = RelOptUtil.InputFinder.bits(condition);
    RelBuilder builder = Plans.builder(origin.rows().getCluster()).push(origin.rows());
    RelNode columns = builder.project(builder.fields(used)).build();
    if (used.isEmpty()
        || !Expressions.isMovable(condition)
        || Expressions.contains(
            condition,
            part ->
                part instanceof RexCorrelVariable
                    || (part instanceof RexSubQuery query && Expressions.hasWork(query.rel)))) {
      return Optional.empty();
    }
    RexNode narrowed =
        RexUtil.apply(
            Mappings.target(used.asList(), origin.rows().getRowType().getFieldCount()), condition);
    return measured.computeIfAbsent(
        LogicalFilter.create(columns, narrowed).getRelDigest(),
        unused -> measure(columns, narrowed));
  }

  /** Where it may not ask, it looks for the answers of a pilot that an earlier statement ran. */
  private Optional<Range> measure(RelNode columns, RexNode condition) {
    long rows = statistics.count(columns).orElse(0L);
    long whole = Math.min(MOST_ROWS, rows);
    long thrifty = Math.min(MOST_ROWS, rows / THRIFT);
    LongStream sizes =
        switch (effort) {
          case GLANCE, EXPLAIN -> LongStream.of(whole, thrifty).distinct();
          case PILOT -> LongStream.of(thrifty);
          case SAMPLE -> LongStream.of(whole);
        };
    return sizes
        .filter(size -> size >= FEWEST_ROWS)
        .mapToObj(size -> run(columns, condition, (int) size))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private Optional<Range> run(RelNode columns, RexNode condition, int size) {
    Settings exact = execution.settings().with("mode", "exact").with("max_failures", "1");
    var stages =
        new Stages(
            execution.inner(
                effort.asks() ? exact : exact.with("budget", "0"), 0, Operators::forPilot),
            new Decisions(execution.exchange()));
    Exchange exchange = execution.exchange();
    try {
      return Statistics.unlessDataFails(
          () -> {
            RelNode sample = exchange.sample(columns, size);
            RelNode passing =
                stages.run(Lifter.lift(LogicalFilter.create(sample, condition)), Scope.TOP);
            return Range.ofShare(
                (double) exchange.count(passing, size), (double) exchange.count(sample, size));
          });
    } catch (TufaException e) {
      if (e.code() != ErrorCode.BUDGET_EXCEEDED) {
        throw e;
      }
      effort.reportSkippedPilot(execution.journal().meter());
      // If the real work does not fit either, its refusal says better what is needed.
      return Optional.empty();
    }
  }
}
