package dev.tufa.planner.explain;

import com.google.common.collect.ImmutableList;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.operators.forecast.Forecast;
import dev.tufa.planner.adaptive.Conductor;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.semantic.SemanticFunction;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.Journal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.type.SqlTypeName;

/** Prices a query's plan, and runs it if asked to. */
public final class Explanation {
  private final Execution execution;
  private final Lines lines = new Lines();

  private Explanation(Execution execution) {
    this.execution = execution;
  }

  /** The plan of EXPLAIN's own rows. */
  public static RelNode of(RelNode query, Statement.Explain.Depth depth, Execution execution) {
    var explanation = new Explanation(execution);
    switch (depth) {
      case PLAIN -> explanation.price(query, Effort.EXPLAIN);
      case SAMPLE -> explanation.price(query, Effort.SAMPLE);
      case ANALYZE -> explanation.analyze(query);
    }
    return table(query.getCluster(), explanation.lines.all());
  }

  /** A plan that has EXPLAIN's columns and no rows. */
  public static RelNode empty(RelOptCluster cluster) {
    return table(cluster, List.of());
  }

  private void price(RelNode query, Effort effort) {
    Quote quote = Quote.of(query, execution, effort);
    Estimator estimator = quote.estimator();
    Estimate total = quote.total();
    Range rows =
        Expressions.hasWork(quote.plan())
            ? estimator.rows(quote.plan())
            : estimator.rowsUnmeasured(quote.plan());
    lines.add(
        new Outline(
                estimator, quote.journal(), node -> Optional.of(estimator.forecast(node)), false)
            .of(quote.plan(), Optional.of(rows)));
    quote
        .journal()
        .rewrites()
        .forEach(
            rewrite ->
                lines.add(
                    Step.classical(
                        "Rewrite: " + rewrite.description(), Optional.empty(), List.of())));
    conclude(
        quote.journal(),
        new Step(
            "Total",
            budgetNotes(total),
            Optional.of(rows),
            Optional.of(total),
            Optional.empty(),
            List.of()));
  }

  private void analyze(RelNode query) {
    Quote quote = Quote.of(query, execution, Effort.EXPLAIN);
    Estimate expected = quote.total();
    // The plan may change as it runs, so steps are told apart by what they ask.
    Map<String, Forecast> forecasts = new HashMap<>();
    Expressions.nodes(quote.plan())
        .filter(Estimator::isPriced)
        .forEach(node -> forecasts.put(questions(node), quote.estimator().forecast(node)));
    Journal journal = execution.journal();
    Supplier<Journal.Actual> watch = journal.watch();
    RelNode plan = new Conductor(execution).run(Quote.affordable(query, execution));
    RelNode result = execution.exchange().store(plan);
    Journal.Actual total = watch.get();
    Optional<Range> rows = Optional.of(quote.estimator().rows(result));
    lines.add(
        new Outline(
                quote.estimator(),
                journal,
                node -> Optional.ofNullable(forecasts.get(questions(node))),
                true)
            .of(plan, rows));
    for (Journal.Rewrite rewrite : journal.rewrites()) {
      lines.add(
          new Step(
              "Rewrite: " + rewrite.description(),
              rewrite.actual().promises().stream().map(Promise::describe).toList(),
              Optional.empty(),
              Optional.empty(),
              Optional.of(rewrite.actual()),
              List.of()));
    }
    long pilots = total.judgments() - journal.judgments();
    List<String> notes =
        pilots == 0
            ? List.of()
            : List.of("with " + Figures.count(pilots, "judgment") + " for pilots");
    conclude(
        journal,
        new Step("Total", notes, rows, Optional.of(expected), Optional.of(total), List.of()));
  }

  private void conclude(Journal journal, Step total) {
    journal
        .rules()
        .forEach(rule -> lines.add(Step.classical("Rule: " + rule, Optional.empty(), List.of())));
    lines.add(total);
  }

  private List<String> budgetNotes(Estimate total) {
    Budget budget = execution.settings().budget();
    Budget daily = execution.settings().get(Settings.DAILY_BUDGET);
    List<String> notes = new ArrayList<>();
    excess(total, budget).ifPresent(words -> notes.add(words + " the budget of " + budget));
    if (!daily.equals(Budget.NONE) && total.tokens().high() > 0) {
      Budget left = execution.operators().get().dailyBudget().left();
      excess(total, left)
          .ifPresent(
              words ->
                  notes.add(
                      "%s the %s left today of the daily_budget of %s"
                          .formatted(words, left, daily)));
    }
    return notes;
  }

  private static Optional<String> excess(Estimate total, Budget budget) {
    return Quote.fits(budget, total, Range::high)
        ? Optional.empty()
        : Optional.of(
            Quote.fits(budget, total, Range::likely) ? "may exceed" : "is likely to exceed");
  }

  private static String questions(RelNode node) {
    return node instanceof RowGoal goal
        ? "walk " + Estimator.pipeline(goal).stream().map(Explanation::questions).toList()
        : Expressions.of(node).stream()
            .flatMap(Expressions::parts)
            .filter(Expressions::isSemanticCall)
            .map(RexCall.class::cast)
            .map(
                call ->
                    call.getOperator()
                        + SemanticFunction.instruction(call)
                        + SemanticFunction.details(call))
            .sorted()
            .toList()
            .toString();
  }

  private static RelNode table(RelOptCluster cluster, List<List<String>> rows) {
    RelDataTypeFactory.Builder type = cluster.getTypeFactory().builder();
    Lines.COLUMNS.forEach(name -> type.add(name, SqlTypeName.VARCHAR));
    return LogicalValues.create(
        cluster,
        type.build(),
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .map(cell -> cluster.getRexBuilder().makeLiteral(cell))
                        .collect(ImmutableList.toImmutableList()))
            .collect(ImmutableList.toImmutableList()));
  }
}
