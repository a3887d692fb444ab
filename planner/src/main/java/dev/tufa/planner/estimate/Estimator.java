package dev.tufa.planner.estimate;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Choices;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.operators.forecast.Forecast;
import dev.tufa.operators.forecast.Forecaster;
import dev.tufa.operators.forecast.Prospect;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticFunction;
import dev.tufa.planner.semantic.SemanticJoin;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.JoinStage;
import dev.tufa.planner.stage.Probes;
import dev.tufa.planner.stage.Questions;
import dev.tufa.planner.stage.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Says what the nodes of lifted plans will give and cost. It remembers all that it finds out. */
public final class Estimator {

  private final Execution execution;

  private final Statistics statistics;
  private final Cardinality cardinality;
  private final Prospects prospects;
  private final Supplier<Forecaster> forecaster;
  private final Supplier<Estimator> asExact;
  private final Map<RelDigest, Forecast> forecasts = new HashMap<>();
  private final Map<RelDigest, Range> cuts = new HashMap<>();

  public Estimator(Execution execution, Effort effort) {
    this(execution, effort, new Statistics(execution.exchange(), execution.engine()));
  }

  private Estimator(Execution execution, Effort effort, Statistics statistics) {
    this.execution = execution;

    this.statistics = statistics;
    this.cardinality =
        new Cardinality(statistics, new Pilot(execution, effort, statistics), this::forecast);
    this.prospects = new Prospects(statistics, cardinality);
    this.forecaster = Suppliers.memoize(() -> execution.operators().get().forecaster(effort));
    this.asExact =
        Suppliers.memoize(
            () ->
                new Estimator(
                    execution.inner(
                        execution.settings().with("mode", "exact"), 0, operators -> operators),
                    Effort.GLANCE,
                    statistics));
  }

  /** One that keeps the engine's counts, and looks at the store afresh. */
  public Estimator with(Effort itsEffort) {
    return new Estimator(execution, itsEffort, statistics);
  }

  public Range rows(RelNode node) {
    return cardinality.rows(node);
  }

  public Range distinct(RelNode node, ImmutableBitSet columns) {
    return cardinality.distinct(node, columns);
  }

  /** As {@link #rows}, but of classical work the engine only counts the tables. */
  public Range rowsUnmeasured(RelNode node) {
    return cardinality.rowsUnmeasured(node);
  }

  /** The share of its rows that the semantic work in a plan keeps. */
  public Range survival(RelNode plan) {
    return cardinality.survival(plan);
  }

  /** All the semantic work of a plan. Work that it holds twice is paid for once. */
  public Estimate total(RelNode plan) {
    prospects.bind(plan);
    return total(plan, new HashSet<>());
  }

  /** From now on, allows for what each join's first side will cut in this plan, which is final. */
  public void settleOn(RelNode plan) {
    prospects.bind(plan);
    cuts.putAll(JoinSides.cuts(plan, this, new Choices(execution.settings())));
    forecasts.keySet().removeAll(cuts.keySet());
  }

  /** Whether a node has a forecast. That of a goal covers its pipeline. */
  public static boolean isPriced(RelNode node) {
    return node instanceof SemanticColumn
        || node instanceof SemanticJoin
        || node instanceof RowGoal;
  }

  public Forecast forecast(RelNode stage) {
    Forecast forecast = forecasts.get(stage.getRelDigest());
    if (forecast == null) {
      forecast =
          stage instanceof SemanticColumn column
              ? ofColumn(column)
              : stage instanceof SemanticJoin join ? ofJoin(join) : ofWalk((RowGoal) stage);
      forecasts.put(stage.getRelDigest(), forecast);
    }
    return forecast;
  }

  /** The stages that a goal walks through, from the top down. */
  public static List<RelNode> pipeline(RowGoal goal) {
    List<RelNode> stages = new ArrayList<>();
    for (RelNode node = goal.getInput();
        node.getInputs().size() == 1
            && !(node instanceof Sort || node instanceof Aggregate || node instanceof Materialize);
        node = node.getInput(0)) {
      if (node instanceof SemanticColumn || node instanceof SemanticJoin) {
        stages.add(node);
      }
    }
    return stages;
  }

  private Estimate total(RelNode node, Set<RelDigest> counted) {
    Estimate sum = Estimate.NONE;
    if (isPriced(node) && counted.add(node.getRelDigest())) {
      sum = forecast(node).estimate();
    }
    if (node instanceof RowGoal goal) {
      pipeline(goal).forEach(stage -> counted.add(stage.getRelDigest()));
    }
    for (RelNode child : Iterables.concat(node.getInputs(), Expressions.subqueries(node))) {
      sum = sum.plus(total(child, counted));
    }
    return sum;
  }

  private Forecast ofColumn(SemanticColumn column) {
    if (Repeats.isOne(column)) {
      return new Forecast("reuses the answers of a step below", Estimate.NONE, Range.ANY_SHARE);
    }
    var task = new Task(column, new Questions(this::labels));
    RelNode input = column.getInput();
    List<RexNode> texts =
        Plans.builder(column.getCluster()).push(input).fields(task.columnsToForecast());
    Range rows = rows(input);
    return (SemanticFunction.SUMMARIZE.isCalledBy(column.expression())
            ? prospects.gathered(input, texts.get(0))
            : prospects.of(input, texts))
        .map(
            prospect ->
                task.forecast(
                    forecaster.get(), cut(prospect, column), rows, execution.shares().next()))
        .orElseGet(() -> task.forecast(forecaster.get(), rows));
  }

  private Forecast ofJoin(SemanticJoin join) {
    var question = new Question.Match(SemanticFunction.instruction(join.match()));
    List<Prospect> sides =
        (!Expressions.needsModel(join.getInput()) && !Expressions.isCorrelated(join.getInput())
                ? JoinStage.blocks(
                        (SemanticJoin) Expressions.mapInputs(join, Probes::withoutAnswers),
                        execution.exchange())
                    .stream()
                    .map(statistics::texts)
                : Stream.<Optional<Prospect>>empty())
            .flatMap(Optional::stream)
            .toList();
    if (sides.size() < 2) {
      RexNode oneBlock = join.getCluster().getRexBuilder().makeLiteral("all");
      sides =
          SemanticFunction.texts(join.match()).stream()
              .flatMap(text -> prospects.of(join.getInput(), List.of(text, oneBlock)).stream())
              .toList();
    }
    return sides.size() == 2
        ? forecaster
            .get()
            .join(question, cut(sides.get(0), join), sides.get(1), execution.shares().next())
        : forecaster.get().unseen(question, rows(join.getInput()).times(Range.ANY_SHARE));
  }

  /** Asking about as many rows as it takes, or the pipeline as it stands if that is cheaper. */
  private Forecast ofWalk(RowGoal goal) {
    Estimate whole = sum(pipeline(goal));
    Range rows = rows(goal.getInput());
    double wanted = (double) goal.goal().rows();
    Range walked =
        goal.goal().groups().isEmpty()
            // The first rows may have stored answers, as they do in a rerun.
            ? new Range(0, wanted / Math.max(1, rows.likely()), wanted / Math.max(1, rows.low()))
                .min(Range.ONE)
            : new Range(0, 0.25, 1);
    boolean joins = pipeline(goal).stream().anyMatch(SemanticJoin.class::isInstance);
    Estimate asking =
        (joins || execution.settings().get(Settings.MODE) == Mode.EXACT
                ? whole
                : asExact.get().sum(pipeline(goal)))
            .times(walked);
    var choices = new Choices(execution.settings());
    return choices.cost(asking) <= choices.cost(whole)
        ? new Forecast("asks in growing batches, and stops", asking, Range.ONE)
        : new Forecast(
            "asks in growing batches, then goes through the cascade",
            whole.times(new Range(0, 1, 1)),
            Range.ONE);
  }

  private Prospect cut(Prospect texts, RelNode stage) {
    return texts.withScale(texts.scale().times(cuts.getOrDefault(stage.getRelDigest(), Range.ONE)));
  }

  private Estimate sum(List<RelNode> stages) {
    return stages.stream()
        .map(stage -> forecast(stage).estimate())
        .reduce(Estimate.NONE, Estimate::plus);
  }

  /** Labels that a model has yet to give are priced as one. */
  private List<Label> labels(RelNode query) {
    return Expressions.isReadable(query)
        ? execution.exchange().labels(query)
        : List.of(new Label("a label", ""));
  }
}
