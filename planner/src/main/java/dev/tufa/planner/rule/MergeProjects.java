package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.tools.RelBuilder;

/** Joins a projection to a semantic one below it, so that sorts and limits meet the calls. */
final class MergeProjects extends PairRule<Project, Project> {
  /** Expressions that a merge may add by repeating those of the lower projection. */
  private static final int BLOAT = 100;

  MergeProjects() {
    super(Project.class, Project.class);
  }

  @Override
  Optional<RelNode> apply(Project upper, Project lower, RelBuilder builder) {
    if (!lower.getProjects().stream().allMatch(Expressions::isMovable)
        || !upper.getProjects().stream().allMatch(Expressions::isMovable)) {
      return Optional.empty();
    }
    return Optional.ofNullable(
            RelOptUtil.pushPastProjectUnlessBloat(upper.getProjects(), lower, BLOAT))
        .map(unflattened -> Expressions.substitute(upper.getProjects(), lower.getProjects()))
        .map(
            columns ->
                LogicalProject.create(
                    lower.getInput(),
                    List.of(),
                    columns,
                    upper.getRowType().getFieldNames(),
                    Set.of()));
  }
}
