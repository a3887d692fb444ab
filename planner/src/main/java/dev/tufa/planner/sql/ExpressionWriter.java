package dev.tufa.planner.sql;

import com.google.common.collect.Lists;
import dev.tufa.planner.semantic.Expressions;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;

/** Writes expressions over one relation's columns. */
public record ExpressionWriter<V>(Relation<V> row, SqlWriter<V> plans, Dialect<V> dialect) {
  public List<V> write(List<RexNode> expressions) {
    return expressions.stream().map(this::write).toList();
  }

  public V write(RexNode expression) {
    if (expression instanceof RexInputRef column) {
      return row.columns().get(column.getIndex());
    } else if (expression instanceof RexLiteral literal) {
      return dialect.literal(literal);
    } else if (expression instanceof RexFieldAccess access) {
      return access.getReferenceExpr() instanceof RexCorrelVariable outer
          ? plans.outerRow(outer.id).get(access.getField().getIndex())
          : dialect.field(write(access.getReferenceExpr()), access.getField().getName());
    } else if (expression instanceof RexSubQuery query) {
      return dialect.subquery(query, this);
    } else if (expression instanceof RexOver over) {
      return window(over);
    } else if (expression instanceof RexCall call) {
      return dialect.call(call, this);
    }
    throw SqlWriter.unsupported(expression.getKind().toString());
  }

  /** An aggregate call. Engines want some operands as constants, which Calcite has made columns. */
  public Aggregation<V> parts(AggregateCall call, RelNode input) {
    if (input instanceof Project project
        && readsOuterRowAlone(Lists.transform(call.getArgList(), project.getProjects()::get))) {
      // In SQL it would aggregate the outer query, and Calcite has made it the inner one's.
      throw SqlWriter.unsupported(
          "An aggregate in a subquery over the outer query's columns alone");
    }
    List<V> operands =
        call.getArgList().stream()
            .map(
                i ->
                    input instanceof Project project
                            && RexUtil.isConstant(project.getProjects().get(i))
                            && !usesOuterRow(project.getProjects().get(i))
                        ? write(project.getProjects().get(i))
                        : row.columns().get(i))
            .toList();
    List<SortKey<V>> order = row.keys(call.getCollation());
    return new Aggregation<>(
        call.getAggregation(),
        call.isDistinct(),
        false,
        operands,
        order.isEmpty() ? row.order() : order,
        call.hasFilter() ? Optional.of(row.columns().get(call.filterArg)) : Optional.empty());
  }

  private static boolean readsOuterRowAlone(List<RexNode> operands) {
    return RelOptUtil.InputFinder.bits(operands, null).isEmpty()
        && operands.stream()
            .flatMap(Expressions::parts)
            .anyMatch(RexCorrelVariable.class::isInstance);
  }

  private static boolean usesOuterRow(RexNode expression) {
    return Expressions.contains(
        expression, part -> part instanceof RexCorrelVariable || part instanceof RexSubQuery);
  }

  private V window(RexOver over) {
    RexWindow window = over.getWindow();
    return dialect.window(
        new Aggregation<>(
            over.getAggOperator(),
            over.isDistinct(),
            over.ignoreNulls(),
            write(over.getOperands()),
            List.of(),
            Optional.empty()),
        new Window<>(
            write(window.partitionKeys),
            window.orderKeys.stream()
                .map(
                    key ->
                        new SortKey<>(
                            write(key.left),
                            key.getDirection().isDescending(),
                            key.right.contains(SqlKind.NULLS_FIRST)))
                .toList(),
            row.order(),
            window,
            this::write));
  }
}
