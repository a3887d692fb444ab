package dev.tufa.planner.rule;

import dev.tufa.planner.estimate.Origin;
import dev.tufa.planner.semantic.Expressions;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * Gives the semantic subquery of an IN the values that will be looked up in it, so that no model is
 * asked about a row that nothing looks for.
 */
final class ReduceInSubquery extends NodeRule<SingleRel> {
  ReduceInSubquery() {
    super(SingleRel.class);
  }

  @Override
  protected Optional<RelNode> apply(SingleRel node, RelBuilder builder) {
    RelNode changed =
        node.accept(
            new RexShuttle() {
              @Override
              public RexNode visitSubQuery(RexSubQuery query) {
                return reduced(query, node, builder).<RexNode>map(query::clone).orElse(query);
              }
            });
    return changed.equals(node) ? Optional.empty() : Optional.of(changed);
  }

  private static Optional<RelNode> reduced(RexSubQuery query, SingleRel outer, RelBuilder builder) {
    if (!query.isA(SqlKind.IN)
        || query.getOperands().size() != 1
        || !(query.getOperands().get(0) instanceof RexInputRef sought)
        || !Expressions.needsModel(query.rel)
        || Expressions.isCorrelated(query.rel)) {
      return Optional.empty();
    }
    RexNode column = RexInputRef.of(0, query.rel.getRowType());
    if (!new Keys(column, sought).compareAsTheyAre()
        || Origin.of(query.rel, List.of(column)).filter(Origin::isClassical).isEmpty()) {
      return Optional.empty();
    }
    // Unless the IN is a conjunct, NULL differs from FALSE, so the rows that cause one must stay.
    boolean conjunct =
        outer instanceof Filter filter
            && RelOptUtil.conjunctions(filter.getCondition()).stream()
                .filter(part -> Expressions.contains(part, query::equals))
                .allMatch(query::equals);
    return Keys.among(column, Keys.rowsThatMatter(outer, builder), sought)
        .filter(among -> !isIn(query.rel, ((RexSubQuery) among).rel))
        .map(among -> conjunct ? among : builder.call(SqlStdOperatorTable.IS_NOT_FALSE, among))
        .map(among -> builder.push(query.rel).filter(among).build());
  }

  private static boolean isIn(RelNode plan, RelNode keys) {
    return Expressions.nodes(plan)
        .flatMap(node -> Expressions.subqueries(node).stream())
        .anyMatch(keys::deepEquals);
  }
}
