package dev.tufa.planner.rule;

import dev.tufa.planner.rewrite.Rewriter;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;

/** The rules that turn semantic calls into classical SQL, in the order in which they are tried. */
final class RewriteRules {
  private RewriteRules() {}

  static List<RelOptRule> of(Planning planning, double worth) {
    var rewriter =
        new Rewriter(planning.execution(), planning.effort(), planning.attempts(), worth);
    return List.of(
        new MeansToValueList(rewriter),
        new MeansToCheckedValues(rewriter),
        new MeansToPredicate(rewriter),
        new InferToExpression(rewriter));
  }
}
