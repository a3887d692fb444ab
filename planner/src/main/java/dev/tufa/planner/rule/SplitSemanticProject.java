package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Works out windows, clusters and volatile columns below other semantic ones. They must see every
 * row, and a filter or a limit can then go between the two.
 */
final class SplitSemanticProject extends PairRule<Project, RelNode> {
  SplitSemanticProject() {
    super(Project.class, RelNode.class);
  }

  @Override
  Optional<RelNode> apply(Project project, RelNode input, RelBuilder builder) {
    List<RexNode> columns = project.getProjects();
    List<RexNode> fixed =
        columns.stream().filter(column -> !Expressions.isMovable(column)).toList();
    if (fixed.isEmpty()
        || columns.stream()
            .noneMatch(column -> Expressions.needsModel(column) && Expressions.isMovable(column))
        || !project.getVariablesSet().isEmpty()) {
      return Optional.empty();
    }
    builder.push(input).projectPlus(fixed);
    List<RexNode> above = new ArrayList<>();
    int next = input.getRowType().getFieldCount();
    for (RexNode column : columns) {
      above.add(fixed.contains(column) ? builder.field(next++) : column);
    }
    return Optional.of(builder.project(above, project.getRowType().getFieldNames(), true).build());
  }
}
