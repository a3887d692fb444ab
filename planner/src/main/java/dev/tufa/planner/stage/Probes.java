package dev.tufa.planner.stage;

import dev.tufa.planner.engine.Types;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticJoin;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSimplify;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;

/** Plans whose answers do not matter, because only their columns are wanted. */
public final class Probes {
  private Probes() {}

  /** A classical plan with the same types, in which every answer is NULL. */
  public static RelNode withoutAnswers(RelNode plan) {
    RelNode node =
        Expressions.mapSubqueries(
            Expressions.mapInputs(plan, Probes::withoutAnswers), Probes::withoutAnswers);
    if (node instanceof SemanticJoin join) {
      return Plans.builder(node.getCluster())
          .push(join.getInput())
          .filter(join.classical())
          .build();
    } else if (node instanceof RowGoal goal) {
      return goal.getInput();
    } else if (!(node instanceof SemanticColumn || node instanceof Materialize)) {
      return node;
    }
    RelDataType added = Util.last(node.getRowType().getFieldList()).getType();
    RelBuilder builder = Plans.builder(node.getCluster()).push(node.getInput(0));
    return builder
        .projectPlus(
            Exchange.cast(
                builder,
                builder.getRexBuilder().makeNullLiteral(added),
                Types.nameOf(added).orElseThrow()))
        .build();
  }

  /** Whether a node gives no rows, whatever its input holds. */
  public static boolean isProbe(RelNode node) {
    if (node instanceof Filter filter) {
      var simplifier =
          new RexSimplify(
              node.getCluster().getRexBuilder(), RelOptPredicateList.EMPTY, RexUtil.EXECUTOR);
      return RelOptUtil.conjunctions(filter.getCondition()).stream()
          .anyMatch(
              conjunct ->
                  conjunct.isAlwaysFalse()
                      || (comparesWholeNumbers(conjunct)
                          && simplifier.simplify(conjunct).isAlwaysFalse()));
    }
    return node instanceof Sort sort && sort.fetch != null && Plans.count(sort.fetch) == 0;
  }

  private static boolean comparesWholeNumbers(RexNode condition) {
    return condition.isA(SqlKind.BINARY_COMPARISON)
        && ((RexCall) condition)
            .getOperands().stream()
                .allMatch(
                    operand ->
                        operand instanceof RexLiteral && SqlTypeUtil.isIntType(operand.getType()));
  }
}
