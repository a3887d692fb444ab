package dev.tufa.planner.adaptive;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import dev.tufa.cost.Choices;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.estimate.JoinSides;
import dev.tufa.planner.rewrite.Attempts;
import dev.tufa.planner.rule.Optimizer;
import dev.tufa.planner.rule.Planning;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Joins;
import dev.tufa.planner.semantic.Lifter;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.Need;
import dev.tufa.planner.stage.Probes;
import dev.tufa.planner.stage.Scope;
import dev.tufa.planner.stage.Stages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.tools.RelBuilder;

/**
 * Does a plan's semantic work. Each round orders what is left, takes one node whose inputs are
 * classical, and puts its stored rows in its place. So every choice rests on true counts of all
 * that has run.
 */
public final class Conductor {
  private final Execution execution;
  private final Set<String> sharedQuestions;
  private final Map<Integer, RelNode> materialized;
  private final Multiset<Integer> uses = HashMultiset.create();
  private Planning planning;

  public Conductor(Execution execution) {
    this(execution, Effort.PILOT, new HashSet<>(), new HashMap<>());
  }

  private Conductor(
      Execution execution,
      Effort effort,
      Set<String> sharedQuestions,
      Map<Integer, RelNode> materialized) {
    this.materialized = materialized;
    this.planning = new Planning(execution, effort, new Attempts(true, sharedQuestions));
    this.execution = execution;
    this.sharedQuestions = sharedQuestions;
  }

  /**
   * One that decides each MEANS for each text, and not conditions whole, so that answers can be
   * pinned.
   */
  public static Conductor textByText(Execution execution, RelNode plan) {
    return new Conductor(
        execution, Effort.PILOT, new HashSet<>(Lifter.questions(plan)), new HashMap<>());
  }

  /** The classical plan that gives the same rows. */
  public RelNode run(RelNode plan) {
    return run(Expressions.needsModel(plan) ? fixRandomSubqueries(plan) : plan, Scope.TOP);
  }

  /** Rules copy a subquery and walks repeat it, and each copy must give the same rows. */
  private static RelNode fixRandomSubqueries(RelNode node) {
    return node instanceof RepeatUnion
        ? node
        : Expressions.mapSubqueries(
            Expressions.mapInputs(node, Conductor::fixRandomSubqueries),
            query ->
                Expressions.isRandom(query) && !Expressions.isCorrelated(query)
                    ? Plans.withoutLastColumn(new Materialize(fixRandomSubqueries(query)))
                    : fixRandomSubqueries(query));
  }

  RelNode run(RelNode original, Scope scope) {
    RelNode plan = original;
    countUses(plan);
    while (Expressions.hasWork(plan)) {
      plan = new Optimizer(planning).order(plan);
      sharedQuestions.addAll(Lifter.sharedQuestions(plan));
      execution.shares().expect(Lifter.lift(plan, sharedQuestions));
      plan = Expressions.hasWork(plan) ? step(plan, scope, Need.allOf(plan)) : plan;
      planning = planning.refreshed();
    }
    return plan;
  }

  Execution execution() {
    return execution;
  }

  /** A conductor for a part of one step. */
  Conductor inner(Execution inner) {
    return new Conductor(inner, Effort.GLANCE, sharedQuestions, materialized);
  }

  /** The node with classical SQL in place of some semantic call, or else the node itself. */
  RelNode rewrite(RelNode node, Scope scope, double worth) {
    return new Optimizer(planning).rewrite(node, scope, worth);
  }

  /**
   * The plan with one piece of its work done. The node may be correlated if a part of it is not.
   */
  private RelNode step(RelNode node, Scope scope, Need need) {
    if (Probes.isProbe(node)) {
      return Probes.withoutAnswers(Lifter.lift(node));
    } else if (node instanceof RepeatUnion && Expressions.needsModel(node)) {
      throw Stages.recursion();
    } else if (node instanceof Materialize once && !Expressions.isCorrelated(once)) {
      return materialize(once, scope);
    } else if (node instanceof RowGoal goal) {
      return walk(goal, scope);
    }
    OptionalInt input = firstInput(node);
    if (input.isPresent()) {
      int i = input.getAsInt();
      List<RelNode> inputs = new ArrayList<>(node.getInputs());
      inputs.set(i, step(inputs.get(i), scope.below(node, i), need.below(node, i)));
      return node.copy(node.getTraitSet(), inputs);
    }
    Optional<RelNode> subquery =
        Expressions.subqueries(node).stream().filter(Conductor::canStart).findFirst();
    if (subquery.isPresent()) {
      RelNode stepped =
          step(
              subquery.get(),
              scope.inside(node, node.getInput(0), subquery.get()),
              Need.allOf(subquery.get()));
      return Expressions.mapSubqueries(
          node, query -> query.deepEquals(subquery.get()) ? stepped : query);
    } else if (node instanceof Join join && Expressions.needsModel(join.getCondition())) {
      return Joins.withConditionInFilter(join);
    }
    RelNode rewritten = rewrite(node, scope, Double.POSITIVE_INFINITY);
    if (!rewritten.equals(node)) {
      return rewritten;
    }
    RelNode lifted = Lifter.lift(node, sharedQuestions);
    RelBuilder builder = Plans.builder(node.getCluster());
    builder.push(new Stages(execution).run(lifted, scope, need));
    builder.push(store(builder.project(builder.fields(need.among(node))).build(), lifted));
    return builder.project(need.padded(builder, node), node.getRowType().getFieldNames()).build();
  }

  private static OptionalInt firstInput(RelNode node) {
    List<Integer> ready =
        IntStream.range(0, node.getInputs().size())
            .filter(i -> canStart(node.getInput(i)))
            .boxed()
            .toList();
    OptionalInt first =
        ready.size() == 2 ? JoinSides.first(node, Conductor::rank) : OptionalInt.empty();
    return first.isPresent() ? first : ready.stream().mapToInt(i -> i).findFirst();
  }

  private static double rank(RelNode side) {
    RelMetadataQuery metadata = side.getCluster().getMetadataQuery();
    return Choices.rank(
        requireNonNull(metadata.getCumulativeCost(side)).getRows(),
        requireNonNull(metadata.getPercentageOriginalRows(side)));
  }

  /** Whether some of a plan's work needs no row of a query around it. */
  private static boolean canStart(RelNode plan) {
    return Expressions.nodes(plan)
        .anyMatch(node -> Expressions.hasWork(node) && !Expressions.isCorrelated(node));
  }

  private void countUses(RelNode node) {
    if (node instanceof Materialize once) {
      uses.add(once.key());
    }
    Iterables.concat(node.getInputs(), Expressions.subqueries(node)).forEach(this::countUses);
  }

  private RelNode materialize(Materialize once, Scope scope) {
    RelNode rows = materialized.get(once.key());
    if (rows != null) {
      return rows;
    } else if (Expressions.hasWork(once.getInput())) {
      // With its other uses left as they are, since the first to be stored stands for them all.
      return once.copy(
          once.getTraitSet(),
          List.of(
              step(
                  once.getInput(),
                  uses.count(once.key()) > 1 ? Scope.NEGATABLE : scope,
                  Need.allOf(once.getInput()))));
    }
    rows = store(once.getInput(), once.getInput());
    materialized.put(once.key(), rows);
    return rows;
  }

  private RelNode walk(RowGoal goal, Scope scope) {
    Optional<Pipeline> pipeline = Pipeline.of(goal);
    if (pipeline.isEmpty() || pipeline.get().otherWork().anyMatch(Expressions::hasWork)) {
      return step(goal.getInput(), scope, Need.allOf(goal.getInput()));
    }
    RelNode lifted = Lifter.lift(goal, sharedQuestions);
    RelNode rows =
        execution
            .journal()
            .step(lifted, () -> new Walk(this, goal.goal(), pipeline.get(), scope).run());
    return Plans.withoutLastColumn(store(rows, lifted));
  }

  private StoredRows store(RelNode fragment, RelNode origin) {
    StoredRows rows = execution.exchange().store(fragment);
    execution.journal().stored(rows, origin);
    return rows;
  }
}
