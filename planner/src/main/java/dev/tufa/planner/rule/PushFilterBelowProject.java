package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Moves conjuncts down into a subquery, so that they cut its rows before a model sees them. */
final class PushFilterBelowProject extends PairRule<Filter, Project> {
  PushFilterBelowProject() {
    super(Filter.class, Project.class);
  }

  @Override
  Optional<RelNode> apply(Filter filter, Project project, RelBuilder builder) {
    if (project.getProjects().stream().anyMatch(Expressions::seesOtherRows)) {
      return Optional.empty();
    }
    List<RexNode> pushed = new ArrayList<>();
    List<RexNode> kept = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
      if (Expressions.isMovable(conjunct) && readsOnlyPlainColumns(conjunct, project)) {
        pushed.add(conjunct);
      } else {
        kept.add(conjunct);
      }
    }
    if (!kept.stream().allMatch(Expressions::needsModel)) {
      // A semantic conjunct must not overtake a classical one that has to stay.
      pushed.stream().filter(Expressions::needsModel).forEach(kept::add);
      pushed.removeIf(Expressions::needsModel);
    }
    if (pushed.isEmpty()) {
      return Optional.empty();
    }
    builder.push(
        project.copy(
            project.getTraitSet(),
            List.of(
                builder
                    .push(project.getInput())
                    .filter(RelOptUtil.pushPastProject(pushed, project))
                    .build())));
    return Optional.of(rest(builder, filter, kept));
  }

  private static boolean readsOnlyPlainColumns(RexNode conjunct, Project project) {
    return RelOptUtil.InputFinder.bits(conjunct).asList().stream()
        .map(project.getProjects()::get)
        .allMatch(column -> Expressions.isMovable(column) && !Expressions.needsModel(column));
  }
}
