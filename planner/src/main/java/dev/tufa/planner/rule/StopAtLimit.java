package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.RowGoal;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Tells a semantic filter how many rows a LIMIT wants of it, and in which order. */
final class StopAtLimit extends NodeRule<Sort> {
  StopAtLimit() {
    super(Sort.class);
  }

  @Override
  protected Optional<RelNode> apply(Sort sort, RelBuilder builder) {
    RelNode input = sort.getInput();
    List<RexNode> keys = sort.getSortExps();
    if (input instanceof Project project) {
      keys = RelOptUtil.pushPastProject(keys, project);
      input =
          project.getProjects().stream().anyMatch(Expressions::seesOtherRows)
              ? project
              : project.getInput();
    }
    if (sort.fetch == null || !canWalk(input) || !keys.stream().allMatch(StopAtLimit::isKnown)) {
      return Optional.empty();
    }
    long rows = (long) (Plans.count(sort.fetch) + Plans.count(sort.offset));
    List<RelNode> goal =
        List.of(new RowGoal(input, new RowGoal.Goal(rows, keys, sort.getCollation(), List.of())));
    return Optional.of(
        sort.copy(
            sort.getTraitSet(),
            sort.getInput() instanceof Project project
                ? List.of(project.copy(project.getTraitSet(), goal))
                : goal));
  }

  /** Whether the rows can be put in a key's order before anything else has run. */
  private static boolean isKnown(RexNode key) {
    return Expressions.isMovable(key)
        && !Expressions.hasWork(key)
        && !Expressions.readsOuterRow(key);
  }

  private static boolean canWalk(RelNode node) {
    return RowGoal.isWalked(node) && !Expressions.isCorrelated(node);
  }
}
