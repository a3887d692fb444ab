package dev.tufa.planner.rule;

import static java.util.Objects.requireNonNull;

import dev.tufa.planner.semantic.SemanticFunction;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Under {@code ORDER BY SCORE(...) LIMIT k}, only the rows that may come first need a score. */
final class FindTopScoresFirst extends PairRule<Sort, Project> {
  FindTopScoresFirst() {
    super(Sort.class, Project.class);
  }

  @Override
  Optional<RelNode> apply(Sort sort, Project project, RelBuilder builder) {
    if (sort.fetch == null || sort.getCollation().getFieldCollations().isEmpty()) {
      return Optional.empty();
    }
    RelFieldCollation key = sort.getCollation().getFieldCollations().get(0);
    RexNode score = project.getProjects().get(key.getFieldIndex());
    // The rows that get no score must sort last.
    if (!SemanticFunction.SCORE.isCalledBy(score)
        || key.nullDirection == RelFieldCollation.NullDirection.FIRST) {
      return Optional.empty();
    }
    List<RexNode> operands = new ArrayList<>(((RexCall) score).getOperands());
    operands.add(
        builder.literal(
            count(sort.fetch).add(count(sort.offset)).min(BigDecimal.valueOf(Integer.MAX_VALUE))));
    operands.add(builder.literal(key.direction.isDescending()));
    List<RexNode> columns = new ArrayList<>(project.getProjects());
    columns.set(
        key.getFieldIndex(),
        builder.getRexBuilder().makeCall(score.getType(), SemanticFunction.TOP_SCORE, operands));
    return Optional.of(
        sort.copy(
            sort.getTraitSet(),
            List.of(
                project.copy(
                    project.getTraitSet(), project.getInput(), columns, project.getRowType()))));
  }

  private static BigDecimal count(@Nullable RexNode rows) {
    return rows == null
        ? BigDecimal.ZERO
        : requireNonNull(((RexLiteral) rows).getValueAs(BigDecimal.class));
  }
}
