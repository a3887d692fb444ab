package dev.tufa.planner.adaptive;

import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Cascades;
import dev.tufa.operators.Operators;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.Util;

/**
 * Meets a row goal by asking about rows in the order in which they are wanted, in growing batches.
 * When matches prove rare, a rewrite or the cascade picks candidates from the rest, and the walk
 * goes on through those. So the LLM confirms every row returned, unless confirming them would cost
 * more than deciding the whole input.
 */
final class Walk {
  private static final int SMALLEST_BATCH = 5;
  private static final int LARGEST_FIRST_BATCH = 100;

  /** Rows that it takes before their share of matches means anything. */
  private static final int FEWEST_TO_JUDGE = 100;

  /** A rewrite is tried once the walk is expected to take so many more judgments. */
  private static final double WORTH_A_REWRITE = 400;

  /**
   * A join's batches stop at one in so many left rows, since the whole join is then little dearer.
   */
  private static final int JOIN_SHARE = 4;

  private final Conductor conductor;
  private final Execution execution;
  private final Settings settings;
  private final RowGoal.Goal goal;
  private final Pipeline pipeline;
  private final Scope scope;
  private final List<RelNode> found = new ArrayList<>();
  private long matches;

  Walk(Conductor conductor, RowGoal.Goal goal, Pipeline pipeline, Scope scope) {
    this.conductor = conductor;
    this.execution = conductor.execution();
    this.settings = execution.settings();
    this.goal = goal;
    this.pipeline = pipeline.withFixedSide(execution.exchange());
    this.scope = scope;
  }

  RelNode run() {
    var lineup = new Lineup(pipeline.source(), goal, execution.exchange());
    walk(
        lineup,
        execution.shares().take(),
        settings.get(Settings.MODE) != Mode.EXACT,
        operators -> operators);
    return Plans.builder(pipeline.source().getCluster())
        .pushAll(found)
        .union(true, found.size())
        .build();
  }

  private void walk(Lineup lineup, double share, boolean mayGuess, UnaryOperator<Operators> view) {
    long total = lineup.count(lineup.window(0, Long.MAX_VALUE, found));
    long matchesBefore = matches;
    long asked = 0;
    boolean rewriteTried = false;
    for (long place = 0; ; ) {
      RelNode rest = lineup.window(place, Long.MAX_VALUE, found);
      long open = lineup.count(rest);
      if (!found.isEmpty() && (open == 0 || missing() <= 0)) {
        return;
      }
      double selectivity = (matches - matchesBefore + 0.5) / (asked + 1);
      double expected = Math.min((double) open, missing() / selectivity);
      if (mayGuess && pipeline.join().isPresent()) {
        if (asked + expected > (double) total / JOIN_SHARE) {
          // The batches were not audited, so the promise needs them again. Their answers are
          // stored.
          found.clear();
          keep(
              decide(
                  pipeline.over(lineup.window(0, Long.MAX_VALUE, found)), settings, share, view));
          return;
        }
      } else if (mayGuess && goal.groups().isEmpty() && missing() >= open) {
        keep(decide(pipeline.over(rest), settings, share, view));
        return;
      } else if (mayGuess && asked >= FEWEST_TO_JUDGE) {
        double cascade = Cascades.ofFilter(settings, (double) open, selectivity);
        double confirming = Math.min(missing(), selectivity * open);
        if (pipeline.hasCascade() && cascade + Math.min(cascade, confirming) < expected) {
          RelNode candidates = decide(pipeline.over(rest), settings, share, view);
          if (confirming > cascade && goal.groups().isEmpty()) {
            keep(candidates);
          } else {
            confirm(candidates);
          }
          return;
        } else if (!rewriteTried && expected > WORTH_A_REWRITE) {
          rewriteTried = true;
          RelNode plan = pipeline.over(rest);
          RelNode rewritten =
              conductor
                  .inner(execution.inner(settings, share / 2, view))
                  .rewrite(plan, scope, expected);
          share /= 2;
          if (!Expressions.hasWork(rewritten)) {
            confirm(rewritten);
            return;
          }
        }
      }
      long size = nextSize(place, expected);
      RelNode batch = execution.exchange().fixed(lineup.window(place, place + size, found));
      long rows = lineup.count(batch);
      keep(decide(pipeline.over(batch), ofBatch(rows, total), 0, view));
      asked += rows;
      place += size;
    }
  }

  private void confirm(RelNode candidates) {
    walk(new Lineup(candidates, goal, execution.exchange()), 0, false, Operators::uncounted);
  }

  /** How many more rows are wanted. With groups that is not known: any may yet have a match. */
  private double missing() {
    return goal.groups().isEmpty() ? (double) (goal.rows() - matches) : Double.POSITIVE_INFINITY;
  }

  /** The first batch is the least that could do, and no later one is more than doubles the walk. */
  private long nextSize(long place, double expected) {
    if (!goal.groups().isEmpty()) {
      return Math.max(1, place / 2);
    }
    return place == 0
        ? (long) Math.min(missing(), LARGEST_FIRST_BATCH)
        : Math.max(SMALLEST_BATCH, (long) Math.min(expected, (double) place));
  }

  /**
   * Every answer in a batch is the LLM's own, and the share that may fail is one of all the rows.
   */
  private Settings ofBatch(long rows, long total) {
    boolean searches = pipeline.join().isPresent() && settings.get(Settings.MODE) != Mode.EXACT;
    double failures = Math.min(1, settings.get(Settings.MAX_FAILURES) * total / Math.max(1, rows));
    return settings
        .with("mode", searches ? "fast" : "exact")
        .with("rewrite", "off")
        .with("max_failures", Double.toString(failures));
  }

  private RelNode decide(
      RelNode plan, Settings itsSettings, double share, UnaryOperator<Operators> view) {
    return conductor.inner(execution.inner(itsSettings, share, view)).run(plan, scope);
  }

  private void keep(RelNode rows) {
    found.add(execution.exchange().fixed(rows));
    matches += execution.exchange().count(Util.last(found), Integer.MAX_VALUE);
  }
}
