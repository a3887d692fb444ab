package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Asks for a column's values only on the rows that LIMIT keeps, unless they decide the order. */
final class PushLimitBelowSemanticProject extends PairRule<Sort, Project> {
  PushLimitBelowSemanticProject() {
    super(Sort.class, Project.class);
  }

  @Override
  Optional<RelNode> apply(Sort sort, Project project, RelBuilder builder) {
    List<RelFieldCollation> order = sort.getCollation().getFieldCollations();
    List<RexNode> keys =
        order.stream().map(key -> project.getProjects().get(key.getFieldIndex())).toList();
    List<RexNode> others =
        project.getProjects().stream().filter(column -> !keys.contains(column)).toList();
    if (sort.fetch == null
        || others.stream().anyMatch(Expressions::seesOtherRows)
        || others.stream().noneMatch(Expressions::needsModel)
        || !project.getVariablesSet().isEmpty()) {
      return Optional.empty();
    }
    // The keys become columns below the sort, and are not evaluated again above it.
    int width = project.getInput().getRowType().getFieldCount();
    builder.push(project.getInput()).projectPlus(keys);
    List<RelFieldCollation> shifted = new ArrayList<>();
    List<RexNode> columns = new ArrayList<>(project.getProjects());
    for (int i = 0; i < keys.size(); i++) {
      shifted.add(order.get(i).withFieldIndex(width + i));
      Collections.replaceAll(columns, keys.get(i), builder.field(width + i));
    }
    builder.push(
        LogicalSort.create(builder.build(), RelCollations.of(shifted), sort.offset, sort.fetch));
    return Optional.of(
        builder.project(columns, project.getRowType().getFieldNames(), true).build());
  }
}
