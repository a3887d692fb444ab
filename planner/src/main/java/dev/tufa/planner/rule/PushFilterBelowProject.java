package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.tools.RelBuilder;

/**
 * Moves conjuncts down into a subquery, so that they cut its rows before a model sees them. One
 * that reads a semantic column takes the call along, and the column then reuses its answers.
 */
final class PushFilterBelowProject extends PushFilter<Project> {
  PushFilterBelowProject() {
    super(Project.class);
  }

  @Override
  Optional<RexNode> below(RexNode conjunct, Project project, RelBuilder builder) {
    // ReduceJoinInput adds its IN again in every round, so that must never become new semantic
    // work.
    return Optional.of(Expressions.below(conjunct, project))
        .filter(moved -> !Expressions.isBloated(List.of(moved), List.of(conjunct)))
        .filter(moved -> !(conjunct instanceof RexSubQuery) || !Expressions.isSemantic(moved))
        .filter(
            moved ->
                Expressions.isMovable(moved)
                    && project.getProjects().stream()
                        .allMatch(column -> isUnchanged(column, moved)));
  }

  /** A window gives the same values if only whole partitions are dropped. */
  private static boolean isUnchanged(RexNode column, RexNode conjunct) {
    if (!Expressions.seesOtherRows(column)) {
      return true;
    }
    boolean whole =
        column instanceof RexOver window
            ? dropsWholePartitions(conjunct, window)
            : !Expressions.isSemanticCall(column);
    return whole
        && Expressions.operands(column).stream().allMatch(part -> isUnchanged(part, conjunct));
  }

  private static boolean dropsWholePartitions(RexNode conjunct, RexOver window) {
    List<RexNode> keys =
        window.getWindow().partitionKeys.stream().filter(RexInputRef.class::isInstance).toList();
    return !Expressions.needsModel(conjunct)
        && RelOptUtil.InputFinder.bits(keys, null).contains(RelOptUtil.InputFinder.bits(conjunct));
  }
}
