package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Lifter;
import dev.tufa.planner.semantic.Plans;
import java.util.List;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql2rel.RelFieldTrimmer;

/** Runs the passes over a plan. A classical plan skips them: the engine optimizes it. */
public final class Optimizer {
  private static final HepProgram RULES =
      HepProgram.builder()
          // First, while a sort still lies directly on the projection of its key.
          .addRuleInstance(new FindTopScoresFirst())
          .addRuleCollection(
              List.of(
                  new PullSemanticConditionAboveJoin(),
                  new SplitSemanticProject(),
                  new MergeFilters(),
                  new PushFilterBelowProject(),
                  new PushFilterIntoJoin(),
                  new PushLimitBelowSemanticProject()))
          .build();

  private Optimizer() {}

  /** The plan with its semantic calls lifted into stages. */
  public static RelNode optimize(RelNode plan) {
    return Expressions.needsModel(plan) ? Lifter.lift(rewrite(plan)) : plan;
  }

  private static RelNode rewrite(RelNode plan) {
    var planner = new HepPlanner(RULES, null, true, null, RelOptCostImpl.FACTORY);
    planner.setRoot(rewriteSubqueries(plan));
    return dropUnusedColumns(planner.findBestExp());
  }

  private static RelNode rewriteSubqueries(RelNode node) {
    return Expressions.mapSubqueries(
        Expressions.mapInputs(node, Optimizer::rewriteSubqueries),
        query -> Expressions.needsModel(query) ? rewrite(query) : query);
  }

  /** Calcite's trimmer does not reliably renumber the columns that a subquery refers to. */
  private static RelNode dropUnusedColumns(RelNode plan) {
    if (Expressions.nodes(plan).anyMatch(node -> !node.getVariablesSet().isEmpty())) {
      return plan;
    }
    return new RelFieldTrimmer(null, Plans.builder(plan.getCluster())).trim(plan);
  }
}
