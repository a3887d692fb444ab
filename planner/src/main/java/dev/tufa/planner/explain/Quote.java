package dev.tufa.planner.explain;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.DailyBudget;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.rewrite.Attempts;
import dev.tufa.planner.rule.Optimizer;
import dev.tufa.planner.rule.Planning;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Lifter;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.Journal;
import dev.tufa.planner.stage.Scope;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.rel.RelNode;

/** A query's whole plan, lifted, as it looks before any of it has run. */
public record Quote(RelNode plan, Estimator estimator, Journal journal) {
  static Quote of(RelNode query, Execution statement, Effort effort) {
    Execution execution = statement.inner(statement.settings(), 1, operators -> operators);
    var planning =
        new Planning(execution, effort, new Attempts(false, Lifter.sharedQuestions(query)));
    var optimizer = new Optimizer(planning);
    execution.shares().expect(Lifter.lift(query));
    RelNode ordered = optimizer.order(query);
    RelNode rewritten = rewrite(ordered, optimizer);
    RelNode plan = Lifter.lift(rewritten.equals(ordered) ? ordered : optimizer.order(rewritten));
    execution.shares().expect(plan);
    planning.estimator().settleOn(plan);
    return new Quote(plan, planning.estimator(), execution.journal());
  }

  /**
   * The query, unless it will clearly not fit its budget. One that may not fit gets a pilot first,
   * so that it stops before its early steps have spent what its later ones need.
   */
  public static RelNode affordable(RelNode query, Execution execution) {
    Budget budget = execution.settings().budget();
    if (Expressions.needsModel(query)
        && !execution.settings().get(Settings.DAILY_BUDGET).equals(Budget.NONE)) {
      DailyBudget daily = execution.operators().get().dailyBudget();
      within(daily.left(), daily::shortfall, query, execution);
    }
    return within(budget, budget::shortfall, query, execution);
  }

  private static RelNode within(
      Budget budget, Supplier<String> shortfall, RelNode query, Execution execution) {
    if (!Expressions.needsModel(query)
        || budget.equals(Budget.NONE)
        || !budget.allows(new Bill(1, Double.MIN_VALUE, false))
        || refusesItself(Lifter.lift(query))) {
      return query;
    }
    if (fits(budget, of(query, execution, Effort.GLANCE).total(), Range::likely)) {
      return query;
    }
    Estimate total = of(query, execution, Effort.PILOT).total();
    if (!fits(budget, total, Range::low)) {
      throw new TufaException(
          ErrorCode.BUDGET_EXCEEDED,
          "The statement needs about %s%s, and %s, or narrow the input with an ordinary condition; EXPLAIN shows what each step costs. Any answers so far are kept, and not paid for again."
              .formatted(
                  Figures.count(Math.round(total.tokens().likely()), "token"),
                  total.dollars().likely() > 0
                      ? " (" + Figures.dollars(total.dollars().likely()) + ")"
                      : "",
                  shortfall.get()));
    }
    return query;
  }

  Estimate total() {
    return estimator.total(plan);
  }

  static boolean fits(Budget budget, Estimate estimate, ToDoubleFunction<Range> figure) {
    return budget.allows(
        new Bill(
            Math.round(figure.applyAsDouble(estimate.tokens())),
            figure.applyAsDouble(estimate.dollars()),
            false));
  }

  /** An operator that is alone knows best what it needs, and says so before it spends much. */
  private static boolean refusesItself(RelNode lifted) {
    List<RelNode> stages = Expressions.nodes(lifted).filter(Estimator::isPriced).toList();
    return stages.size() == 1
        && !(stages.get(0) instanceof SemanticColumn column && column.isCascade());
  }

  /** Only a node whose inputs are classical can be rewritten before anything has run. */
  private static RelNode rewrite(RelNode plan, Optimizer optimizer) {
    if (plan instanceof RowGoal || !Expressions.needsModel(plan)) {
      return plan;
    }
    RelNode node =
        Expressions.mapSubqueries(
            Expressions.mapInputs(plan, input -> rewrite(input, optimizer)),
            query -> rewrite(query, optimizer));
    boolean ready =
        !Expressions.isCorrelated(node)
            && node.getInputs().stream().allMatch(Expressions::isReadable);
    return ready ? optimizer.rewrite(node, Scope.TOP, Double.POSITIVE_INFINITY) : node;
  }
}
