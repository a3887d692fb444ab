package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;

/** Asks for a column's values only on the rows that LIMIT keeps, unless they decide the order. */
final class PushLimitBelowProject extends PairRule<Sort, Project> {
  PushLimitBelowProject() {
    super(Sort.class, Project.class);
  }

  @Override
  Optional<RelNode> apply(Sort sort, Project project, RelBuilder builder) {
    List<RelFieldCollation> order = sort.getCollation().getFieldCollations();
    List<RexNode> keys =
        order.stream().map(key -> project.getProjects().get(key.getFieldIndex())).toList();
    List<RexNode> others =
        project.getProjects().stream().filter(column -> !keys.contains(column)).toList();
    if (sort.fetch == null || others.stream().anyMatch(Expressions::seesOtherRows)) {
      return Optional.empty();
    }
    builder.push(project.getInput());
    List<RexNode> computed =
        keys.stream().filter(key -> !(key instanceof RexInputRef)).distinct().toList();
    // Two columns that are both random() are two values.
    if (computed.stream()
        .anyMatch(
            key ->
                !RexUtil.isDeterministic(key)
                    && Collections.frequency(project.getProjects(), key) > 1)) {
      return Optional.empty();
    }
    // A subquery's variable stands for the projection's input, which must keep its columns.
    if (!computed.isEmpty()
        && (others.stream().noneMatch(Expressions::needsModel)
            || !project.getVariablesSet().isEmpty())) {
      return Optional.empty();
    }
    // Computed keys become columns below the sort, and are not evaluated again above it.
    int width = builder.fields().size();
    builder.projectPlus(computed);
    List<RexNode> columns = new ArrayList<>(project.getProjects());
    for (int i = 0; i < computed.size(); i++) {
      Collections.replaceAll(columns, computed.get(i), builder.field(width + i));
    }
    Map<Integer, RelFieldCollation> shifted = new LinkedHashMap<>();
    for (RelFieldCollation key : order) {
      int column = ((RexInputRef) columns.get(key.getFieldIndex())).getIndex();
      shifted.putIfAbsent(column, key.withFieldIndex(column));
    }
    builder.push(
        LogicalSort.create(
            builder.build(),
            RelCollations.of(List.copyOf(shifted.values())),
            sort.offset,
            sort.fetch));
    return Optional.of(
        builder
            .project(columns, project.getRowType().getFieldNames(), true, project.getVariablesSet())
            .build());
  }
}
