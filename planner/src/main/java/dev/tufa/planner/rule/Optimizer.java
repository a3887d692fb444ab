package dev.tufa.planner.rule;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.tufa.cost.Choices;
import dev.tufa.planner.estimate.CostMetadata;
import dev.tufa.planner.rewrite.RewriteRules;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.stage.Scope;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql2rel.RelFieldTrimmer;

/** Runs the passes over a plan. A classical plan skips them: the engine optimizes it. */
public final class Optimizer {
  private final Planning planning;

  public Optimizer(Planning planning) {
    this.planning = planning;
  }

  /**
   * The cheapest order for what is left of a plan's semantic work. It can be run on its own result.
   */
  public RelNode order(RelNode plan) {
    attach(plan.getCluster());
    // Before any rule can run a pilot.
    RelNode rest =
        everywhere(withoutGoals(plan), query -> pass(query, List.of(new DropWorkOfProbe())));
    RelNode placed = everywhere(rest, this::place);
    // Only now have conditions reached the filters whose values a subquery is given.
    RelNode reduced = everywhere(placed, query -> pass(query, List.of(new ReduceInSubquery())));
    placed = reduced.equals(placed) ? placed : everywhere(withoutGoals(reduced), this::place);
    Set<RexNode> walked =
        Expressions.nodes(placed)
            .filter(RowGoal.class::isInstance)
            .flatMap(goal -> Expressions.of(goal.getInput(0)).stream())
            .collect(Collectors.toSet());
    return everywhere(placed, query -> pass(query, List.of(new OrderSemanticConjuncts(walked))));
  }

  /**
   * Tries to turn the semantic calls of one node, whose inputs are classical, into classical SQL.
   *
   * @param worth the most judgments that a rewrite can save, if that is known
   */
  public RelNode rewrite(RelNode node, Scope scope, double worth) {
    return pass(node, RewriteRules.of(planning, scope, worth));
  }

  /** Has Calcite's metadata answer from this planning's estimates. */
  void attach(RelOptCluster cluster) {
    var choices = new Choices(planning.execution().settings());
    cluster.setMetadataQuerySupplier(() -> new CostMetadata(planning.estimator(), choices));
    cluster.invalidateMetadataQuery();
    Mark.declare(cluster);
  }

  private RelNode place(RelNode query) {
    // While a sort still lies directly on the projection of its key.
    RelNode plan =
        pass(
            query,
            List.of(
                new MergeProjects(),
                new MergeLimitIntoSort(),
                new FindTopScoresFirst(),
                new FindNearestFirst()));
    plan = dropUnusedColumns(pass(plan, movingDown()));
    plan = pass(plan, List.of(new PullSemanticCallsToLimit(), new OrderJoins()));
    plan = pass(plan, List.of(new PushSemanticFilterBelowJoin(), new MergeFilters()));
    plan = pass(plan, Iterables.concat(movingDown(), List.of(new ReduceJoinInput())));
    return pass(
        plan, List.of(new StopExistsEarly(), new DrawRandomOrderFirst(), new StopAtLimit()));
  }

  /** These need no estimate: classical work and limits below a model never cost more. */
  private static List<RelOptRule> movingDown() {
    return List.of(
        new PullSemanticConditionAboveJoin(),
        new SplitSemanticProject(),
        new MergeProjects(),
        new MergeFilters(),
        new PushFilterBelowProject(),
        new PushFilterBelowSort(),
        new PushFilterBelowAggregate(),
        new PushFilterIntoSetOperation(),
        new PushFilterIntoJoin(),
        new PushJoinConditionIntoInput(),
        new MergeLimitIntoSort(),
        new PushLimitIntoUnion(),
        new PushLimitBelowProject());
  }

  private RelNode pass(RelNode plan, Iterable<? extends RelOptRule> rules) {
    return Passes.run(plan, ImmutableList.copyOf(rules), planning.execution().journal()::applied);
  }

  /** Calcite's planner does not look into subqueries. */
  private static RelNode everywhere(RelNode plan, UnaryOperator<RelNode> change) {
    return Expressions.needsModel(plan) ? change.apply(inSubqueries(plan, change)) : plan;
  }

  private static RelNode inSubqueries(RelNode node, UnaryOperator<RelNode> change) {
    return Expressions.mapSubqueries(
        Expressions.mapInputs(node, input -> inSubqueries(input, change)),
        query -> everywhere(query, change));
  }

  /** Goals and marks are set anew each time, since rules cannot see through them. */
  private static RelNode withoutGoals(RelNode plan) {
    RelNode node =
        Expressions.mapSubqueries(
            Expressions.mapInputs(plan, Optimizer::withoutGoals), Optimizer::withoutGoals);
    return node instanceof RowGoal goal ? goal.getInput() : Mark.removeAll(node);
  }

  /** Calcite's trimmer does not reliably renumber the columns that a subquery refers to. */
  private static RelNode dropUnusedColumns(RelNode plan) {
    if (Expressions.nodes(plan).anyMatch(node -> !node.getVariablesSet().isEmpty())) {
      return plan;
    }
    return new RelFieldTrimmer(null, Plans.builder(plan.getCluster())).trim(plan);
  }
}
