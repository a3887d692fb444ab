package dev.tufa.duckdb.sql;

import com.google.common.collect.Lists;
import dev.tufa.core.Names;
import dev.tufa.planner.engine.EngineAggregate;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Shown;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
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
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Util;

/** Writes expressions over one relation's columns, each in parentheses or otherwise closed. */
record ExpressionWriter(List<String> columns, SqlWriter plans) {
  List<String> write(List<RexNode> expressions) {
    return expressions.stream().map(this::write).toList();
  }

  String write(RexNode expression) {
    if (expression instanceof RexInputRef column) {
      return columns.get(column.getIndex());
    } else if (expression instanceof RexLiteral literal) {
      return Spelling.literal(literal);
    } else if (expression instanceof RexFieldAccess access) {
      return access.getReferenceExpr() instanceof RexCorrelVariable row
          ? plans.outerRow(row.id).get(access.getField().getIndex())
          : "("
              + write(access.getReferenceExpr())
              + ")."
              + Names.quoted(access.getField().getName());
    } else if (expression instanceof RexSubQuery query) {
      return subquery(query);
    } else if (expression instanceof RexOver over) {
      return window(over);
    } else if (expression instanceof RexCall call && Shown.isOfTextColumn(call)) {
      // Most texts show by their first byte that they are not blank, far sooner than by a pattern.
      return "CASE WHEN %1$s >= '!' AND %1$s < '~' THEN %1$s ELSE %2$s END"
          .formatted(
              "CAST(" + write(Shown.bare(call)) + " AS VARCHAR)",
              engineCall((EngineFunction) call.getOperator(), write(call.getOperands())));
    } else if (expression instanceof RexCall call) {
      return call.getOperator() instanceof EngineFunction function
          ? engineCall(function, write(call.getOperands()))
          : calciteCall(call);
    }
    throw Spelling.unsupported(expression.getKind().toString());
  }

  /** An aggregate call. DuckDB wants some operands as constants, which Calcite has made columns. */
  String write(AggregateCall call, RelNode input) {
    if (input instanceof Project project
        && readsOuterRowAlone(Lists.transform(call.getArgList(), project.getProjects()::get))) {
      // In SQL it would aggregate the outer query, and Calcite has made it the inner one's.
      throw Spelling.unsupported("An aggregate in a subquery over the outer query's columns alone");
    }
    List<String> operands =
        call.getArgList().stream()
            .map(
                i ->
                    input instanceof Project project
                            && RexUtil.isConstant(project.getProjects().get(i))
                            && !usesOuterRow(project.getProjects().get(i))
                        ? write(project.getProjects().get(i))
                        : columns.get(i))
            .toList();
    return function(
            call.getAggregation(), call.isDistinct(), operands, orderBy(call.getCollation()))
        + (call.hasFilter() ? " FILTER (WHERE " + columns.get(call.filterArg) + ")" : "");
  }

  String orderBy(RelCollation order) {
    return clause(
        " ORDER BY ",
        order.getFieldCollations().stream()
            .map(key -> sortKey(columns.get(key.getFieldIndex()), key.direction, key.nullDirection))
            .toList());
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

  private static String engineCall(EngineFunction function, List<String> operands) {
    String word = function.word();
    return switch (function.form()) {
      case CALL -> word + "(" + String.join(", ", operands) + ")";
      case INFIX -> "(" + String.join(" " + word + " ", operands) + ")";
      case PREFIX -> "(" + word + " " + operands.get(0) + ")";
      case CAST, TRY_CAST -> function.form() + "(" + operands.get(0) + " AS " + word + ")";
      case IN ->
          "(" + operands.get(0) + " " + word + " (" + String.join(", ", Util.skip(operands)) + "))";
      case BETWEEN ->
          "("
              + operands.get(0)
              + " "
              + word
              + " "
              + operands.get(1)
              + " AND "
              + operands.get(2)
              + ")";
      case INDEX -> "(" + operands.get(0) + ")[" + operands.get(1) + "]";
    };
  }

  private String calciteCall(RexCall call) {
    List<String> operands = write(call.getOperands());
    String name = call.getOperator().getName();
    if (call.getOperator() instanceof SqlAggFunction aggregate) {
      return function(aggregate, false, operands, "");
    } else if (call.isA(SqlKind.BINARY_COMPARISON)
        || call.isA(SqlKind.AND)
        || call.isA(SqlKind.OR)) {
      return "(" + String.join(" " + name + " ", operands) + ")";
    }
    return switch (call.getKind()) {
      // The user's casts are the engine's own functions. This is one that Calcite added, and DuckDB
      // coerces by its own rules.
      case CAST -> operands.get(0);
      case NOT -> "(NOT " + operands.get(0) + ")";
      case IS_NULL, IS_NOT_NULL, IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE ->
          "(" + operands.get(0) + " " + name + ")";
      case CASE -> branches(operands);
      case ROW, COALESCE -> name + "(" + String.join(", ", operands) + ")";
      default -> throw Spelling.unsupported(name);
    };
  }

  private static String branches(List<String> operands) {
    var text = new StringBuilder("CASE");
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      text.append(" WHEN ").append(operands.get(i)).append(" THEN ").append(operands.get(i + 1));
    }
    return text + " ELSE " + Util.last(operands) + " END";
  }

  private String subquery(RexSubQuery call) {
    String query = "(" + plans.write(call.rel).query() + ")";
    String left = "(" + String.join(", ", write(call.getOperands())) + ")";
    return switch (call.getKind()) {
      case SCALAR_QUERY -> query;
      case EXISTS -> "(EXISTS " + query + ")";
      case ARRAY_QUERY_CONSTRUCTOR -> "ARRAY" + query;
      case IN -> "(" + left + " IN " + query + ")";
      case SOME, ALL -> "(" + left + " " + call.getOperator().getName() + " " + query + ")";
      default -> throw Spelling.unsupported(call.getOperator().getName());
    };
  }

  private String window(RexOver over) {
    RexWindow window = over.getWindow();
    return function(
            over.getAggOperator(),
            over.isDistinct(),
            write(over.getOperands()),
            over.ignoreNulls() ? " IGNORE NULLS" : "")
        + " OVER ("
        + clause("PARTITION BY ", write(window.partitionKeys))
        + clause(
            " ORDER BY ",
            window.orderKeys.stream()
                .map(
                    key ->
                        sortKey(
                            write(key.left),
                            key.getDirection(),
                            key.right.contains(SqlKind.NULLS_FIRST)
                                ? NullDirection.FIRST
                                : NullDirection.LAST))
                .toList())
        + (window.isRows() ? " ROWS" : " RANGE")
        + " BETWEEN "
        + bound(window.getLowerBound())
        + " AND "
        + bound(window.getUpperBound())
        + (window.getExclude() == RexWindowExclusion.EXCLUDE_NO_OTHER
            ? ""
            : " " + window.getExclude())
        + ")";
  }

  private String bound(RexWindowBound bound) {
    RexNode offset = bound.getOffset();
    return offset == null
        ? bound.toString()
        : write(offset) + (bound.isPreceding() ? " PRECEDING" : " FOLLOWING");
  }

  private static String function(
      SqlAggFunction function, boolean distinct, List<String> operands, String tail) {
    if (!(function instanceof EngineAggregate)
        && function.getKind() != SqlKind.COUNT
        && function.getKind() != SqlKind.GROUPING) {
      throw Spelling.unsupported(function.getName());
    }
    return function.getName()
        + "("
        + (distinct ? "DISTINCT " : "")
        + String.join(", ", operands)
        + tail
        + ")";
  }

  private static String sortKey(
      String value, RelFieldCollation.Direction direction, NullDirection nulls) {
    return value
        + (direction.isDescending() ? " DESC" : "")
        + (nulls == NullDirection.FIRST ? " NULLS FIRST" : " NULLS LAST");
  }

  private static String clause(String words, List<String> items) {
    return items.isEmpty() ? "" : words + String.join(", ", items);
  }
}
