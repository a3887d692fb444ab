package dev.tufa.planner.rule;

import java.util.List;
import org.apache.calcite.plan.RelOptRule;

/** The rules that turn semantic calls into classical SQL, in the order in which they are tried. */
final class RewriteRules {
  private RewriteRules() {}

  static List<RelOptRule> of(Planning planning, double worth) {
    return List.of();
  }
}
