package dev.tufa.planner.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.plan.MulticastRelOptListener;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;

/** Runs rules with Calcite's heuristic planner. */
public final class Passes {
  private Passes() {}

  /** Applies the rules from the top down until none fits, and tells the name of each that did. */
  public static RelNode run(RelNode plan, List<RelOptRule> rules, Consumer<String> applied) {
    HepProgram program =
        HepProgram.builder().addMatchOrder(HepMatchOrder.TOP_DOWN).addRuleCollection(rules).build();
    var planner = new HepPlanner(program, null, true, null, RelOptCostImpl.FACTORY);
    List<String> names = new ArrayList<>();
    planner.addListener(
        new MulticastRelOptListener() {
          @Override
          public void ruleProductionSucceeded(RuleProductionEvent event) {
            names.add(event.getRuleCall().getRule().toString());
          }
        });
    planner.setRoot(plan);
    RelNode result = planner.findBestExp();
    names.forEach(applied);
    return names.isEmpty() ? plan : result;
  }
}
