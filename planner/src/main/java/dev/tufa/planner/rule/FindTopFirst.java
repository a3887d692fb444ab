package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Tells the call that a sort's first key is how many rows the limit keeps. The rest may get NULL.
 */
abstract class FindTopFirst extends PairRule<Sort, Project> {
  private final SemanticFunction ofAll;
  private final SemanticFunction ofTop;

  FindTopFirst(SemanticFunction ofAll, SemanticFunction ofTop) {
    super(Sort.class, Project.class);
    this.ofAll = ofAll;
    this.ofTop = ofTop;
  }

  @Override
  Optional<RelNode> apply(Sort sort, Project project, RelBuilder builder) {
    // In a correlated subquery each outer row has winners of its own.
    if (sort.fetch == null
        || Expressions.isCorrelated(project)
        || sort.getCollation().getFieldCollations().isEmpty()) {
      return Optional.empty();
    }
    RelFieldCollation key = sort.getCollation().getFieldCollations().get(0);
    RexNode score = project.getProjects().get(key.getFieldIndex());
    // The rows that get no score must sort last.
    if (!ofAll.isCalledBy(score) || key.nullDirection == RelFieldCollation.NullDirection.FIRST) {
      return Optional.empty();
    }
    List<RexNode> operands = new ArrayList<>(((RexCall) score).getOperands());
    operands.add(builder.literal((int) (Plans.count(sort.fetch) + Plans.count(sort.offset))));
    operands.add(builder.literal(key.direction.isDescending()));
    List<RexNode> columns = new ArrayList<>(project.getProjects());
    columns.set(
        key.getFieldIndex(), builder.getRexBuilder().makeCall(score.getType(), ofTop, operands));
    return Optional.of(
        sort.copy(
            sort.getTraitSet(),
            List.of(
                project.copy(
                    project.getTraitSet(), project.getInput(), columns, project.getRowType()))));
  }
}
