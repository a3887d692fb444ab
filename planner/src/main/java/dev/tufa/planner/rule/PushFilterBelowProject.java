package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.Optional;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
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
        .filter(moved -> !(conjunct instanceof RexSubQuery) || !Expressions.isSemantic(moved))
        .filter(
            moved ->
                Expressions.isMovable(moved)
                    && project.getProjects().stream().noneMatch(Expressions::seesOtherRows));
  }
}
