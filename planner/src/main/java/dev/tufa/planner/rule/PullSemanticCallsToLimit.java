package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;

/** Brings the semantic calls of joined subqueries up to a LIMIT, which then cuts their rows. */
final class PullSemanticCallsToLimit extends NodeRule<Sort> {
  /**
   * A plan with its semantic conjuncts taken out.
   *
   * @param columns the plan's own columns, which may be semantic, over those of the rows
   * @param crossed whether any call came from below a join
   */
  private record Opened(
      RelNode rows, List<RexNode> columns, List<RexNode> conjuncts, boolean crossed) {
    static Opened whole(RelNode node) {
      return new Opened(
          node,
          List.copyOf(node.getCluster().getRexBuilder().identityProjects(node.getRowType())),
          List.of(),
          false);
    }
  }

  PullSemanticCallsToLimit() {
    super(Sort.class);
  }

  @Override
  protected Optional<RelNode> apply(Sort sort, RelBuilder builder) {
    Opened input = open(sort.getInput(), builder);
    if (sort.fetch == null || !input.crossed()) {
      return Optional.empty();
    }
    builder
        .push(input.rows())
        .filter(input.conjuncts())
        .project(input.columns(), sort.getRowType().getFieldNames(), true);
    return Optional.of(sort.copy(sort.getTraitSet(), List.of(builder.build())));
  }

  private static Opened open(RelNode node, RelBuilder builder) {
    if (!Expressions.needsModel(node)
        || !Expressions.of(node).stream().allMatch(Expressions::isMovable)) {
      return Opened.whole(node);
    } else if (node instanceof Project project) {
      Opened input = open(project.getInput(), builder);
      return new Opened(
          input.rows(),
          Expressions.substitute(project.getProjects(), input.columns()),
          input.conjuncts(),
          input.crossed());
    } else if (node instanceof Filter filter && !Expressions.hasMatches(filter.getCondition())) {
      Opened input = open(filter.getInput(), builder);
      List<RexNode> own =
          Expressions.substitute(RelOptUtil.conjunctions(filter.getCondition()), input.columns());
      RelNode rows =
          builder
              .push(input.rows())
              .filter(own.stream().filter(conjunct -> !Expressions.needsModel(conjunct)).toList())
              .build();
      return new Opened(
          rows,
          input.columns(),
          concat(input.conjuncts(), own.stream().filter(Expressions::needsModel).toList()),
          input.crossed());
    } else if (node instanceof Join join && !join.getJoinType().generatesNullsOnLeft()) {
      boolean inner = join.getJoinType() == JoinRelType.INNER;
      return open(
          join,
          open(join.getLeft(), builder),
          inner ? open(join.getRight(), builder) : Opened.whole(join.getRight()));
    }
    return Opened.whole(node);
  }

  private static Opened open(Join join, Opened left, Opened right) {
    int width = left.rows().getRowType().getFieldCount();
    List<RexNode> columns = concat(left.columns(), RexUtil.shift(right.columns(), width));
    List<RexNode> conjuncts = concat(left.conjuncts(), RexUtil.shift(right.conjuncts(), width));
    RexNode condition = Expressions.substitute(List.of(join.getCondition()), columns).get(0);
    if (Expressions.needsModel(condition)
        || concat(columns, conjuncts).stream().noneMatch(Expressions::needsModel)) {
      return Opened.whole(join);
    }
    RelNode rows =
        LogicalJoin.create(
            left.rows(), right.rows(), List.of(), condition, Set.of(), join.getJoinType());
    // An outer join lets its right side's columns be NULL.
    return new Opened(
        rows, Expressions.substitute(columns, Opened.whole(rows).columns()), conjuncts, true);
  }

  private static List<RexNode> concat(List<RexNode> first, List<RexNode> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
