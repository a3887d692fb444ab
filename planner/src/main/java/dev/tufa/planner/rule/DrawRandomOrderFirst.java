package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.RowGoal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;

/**
 * Under {@code ORDER BY random() LIMIT k}, draws and stores each row's key below a semantic filter,
 * which can then be asked in that order and stop early.
 */
final class DrawRandomOrderFirst extends PairRule<Sort, Project> {
  DrawRandomOrderFirst() {
    super(Sort.class, Project.class);
  }

  @Override
  Optional<RelNode> apply(Sort sort, Project project, RelBuilder builder) {
    List<RexNode> columns = new ArrayList<>(project.getProjects());
    RelNode input = project.getInput();
    // MergeProjects leaves a projection with a random column apart from those below it.
    while (input instanceof Project lower
        && lower.getProjects().stream().allMatch(Expressions::isMovable)) {
      columns.replaceAll(column -> Expressions.below(column, lower));
      input = lower.getInput();
    }
    List<Integer> keys = sort.getCollation().getKeys();
    List<Integer> drawn =
        keys.stream().filter(key -> !RexUtil.isDeterministic(columns.get(key))).toList();
    if (sort.fetch == null
        || drawn.isEmpty()
        || !(input instanceof Filter filter && RowGoal.isWalked(filter))
        || !project.getVariablesSet().isEmpty()
        || !filter.getVariablesSet().isEmpty()
        || Expressions.isCorrelated(project)
        || columns.stream().anyMatch(Expressions::seesOtherRows)
        || keys.stream().map(columns::get).anyMatch(Expressions::needsModel)) {
      return Optional.empty();
    }
    List<RexNode> conjuncts = RelOptUtil.conjunctions(filter.getCondition());
    builder
        .push(filter.getInput())
        .filter(conjuncts.stream().filter(conjunct -> !Expressions.needsModel(conjunct)).toList());
    int next = builder.fields().size();
    builder.projectPlus(drawn.stream().map(columns::get).toList());
    builder
        .push(new Materialize(builder.build()))
        .filter(conjuncts.stream().filter(Expressions::needsModel).toList());
    for (int key : drawn) {
      columns.set(key, builder.field(next++));
    }
    builder.project(columns, project.getRowType().getFieldNames(), true);
    return Optional.of(sort.copy(sort.getTraitSet(), List.of(builder.build())));
  }
}
