package dev.tufa.planner.rule;

import static java.util.Objects.requireNonNull;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.RowGoal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;

/**
 * One row settles an EXISTS. If the subquery is tied to the outer row by equalities, one row for
 * each key does, and only for the keys that the outer rows have.
 */
final class StopExistsEarly extends NodeRule<SingleRel> {
  StopExistsEarly() {
    super(SingleRel.class);
  }

  @Override
  protected Optional<RelNode> apply(SingleRel node, RelBuilder builder) {
    RelNode changed =
        node.accept(
            new RexShuttle() {
              @Override
              public RexNode visitSubQuery(RexSubQuery query) {
                return query.isA(SqlKind.EXISTS)
                    ? withGoal(query.rel, node, builder).<RexNode>map(query::clone).orElse(query)
                    : super.visitSubQuery(query);
              }
            });
    return changed.equals(node) ? Optional.empty() : Optional.of(changed);
  }

  private static Optional<RelNode> withGoal(RelNode query, SingleRel outer, RelBuilder builder) {
    List<RexNode> conjuncts = new ArrayList<>();
    RelNode rows = query;
    while (rows instanceof Project || rows instanceof Filter) {
      if (rows instanceof Filter filter
          && filter.getVariablesSet().isEmpty()
          && Expressions.isMovable(filter.getCondition())) {
        conjuncts.addAll(RelOptUtil.conjunctions(filter.getCondition()));
      } else if (rows instanceof Filter || !conjuncts.isEmpty()) {
        break;
      }
      rows = rows.getInput(0);
    }
    Map<Boolean, List<RexNode>> tied =
        conjuncts.stream().collect(Collectors.partitioningBy(StopExistsEarly::readsOuterRow));
    List<RexNode> ties = requireNonNull(tied.get(true));
    List<RexNode> own = new ArrayList<>(requireNonNull(tied.get(false)));
    List<Keys> keys =
        ties.stream()
            .flatMap(
                tie ->
                    Keys.of(
                        tie,
                        key -> !readsOuterRow(key),
                        key -> RelOptUtil.InputFinder.bits(key).isEmpty())
                        .stream())
            .toList();
    if (keys.size() < ties.size()
        || own.stream().noneMatch(Expressions::isSemantic)
        || Expressions.isCorrelated(rows)) {
      return Optional.empty();
    }
    keys.forEach(key -> wanted(key, outer, builder).ifPresent(own::add));
    var goal =
        new RowGoal.Goal(
            1, List.of(), RelCollations.EMPTY, keys.stream().map(Keys::first).toList());
    return Optional.of(
        builder
            .push(new RowGoal(builder.push(rows).filter(own).build(), goal))
            .filter(ties)
            .build());
  }

  /** A condition that holds of the inner keys which some outer row has. */
  private static Optional<RexNode> wanted(Keys keys, SingleRel outer, RelBuilder builder) {
    if (!(keys.second() instanceof RexFieldAccess access
        && access.getReferenceExpr() instanceof RexCorrelVariable row
        && outer.getVariablesSet().contains(row.id))) {
      return Optional.empty();
    }
    RelNode rows = Keys.rowsThatMatter(outer, builder);
    return Keys.among(
        keys.first(), rows, RexInputRef.of(access.getField().getIndex(), rows.getRowType()));
  }

  private static boolean readsOuterRow(RexNode expression) {
    return Expressions.contains(expression, RexCorrelVariable.class::isInstance);
  }
}
