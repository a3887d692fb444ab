package dev.tufa.planner.rewrite;

import dev.tufa.planner.rule.Planning;
import dev.tufa.planner.stage.Scope;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;

/** The rules that turn semantic calls into classical SQL, in the order in which they are tried. */
public final class RewriteRules {
  private RewriteRules() {}

  public static List<RelOptRule> of(Planning planning, Scope scope, double worth) {
    var join = new OfferedJoin(planning, scope, worth);
    var rewriter =
        new Rewriter(planning.execution(), planning.effort(), planning.attempts(), scope, worth);
    // A filter's join runs before its other calls. Its rules are in the order of their cost.
    return List.of(
        new JoinOnCleanedKeys(join),
        new JoinOnClasses(join),
        new JoinOnLabels(join),
        new MeansToValueList(rewriter),
        new MeansToCheckedValues(rewriter),
        new MeansToPredicate(rewriter),
        new InferToExpression(rewriter));
  }
}
