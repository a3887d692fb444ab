package dev.tufa.planner.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticFunction;
import dev.tufa.planner.semantic.SemanticJoin;
import dev.tufa.planner.semantic.Shown;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;

/** Spells expressions much as the user wrote them. It is for reading, not for running. */
public final class Wording {
  private static final int MOST_LISTED = 5;
  private static final int LONGEST_LITERAL = 60;
  private static final int DEEPEST = 12;

  private Wording() {}

  /** An expression over the columns of a node. */
  public static String of(RexNode expression, RelNode input) {
    return new Speller(List.of(input), 0, false).spell(expression);
  }

  /** An expression over the columns of a join's two sides. */
  static String of(RexNode expression, List<RelNode> inputs) {
    return new Speller(inputs, 0, true).spell(expression);
  }

  /** Above a join, a column is {@code qualified} by its table. */
  private record Speller(List<RelNode> inputs, int depth, boolean qualified) {
    String spell(RexNode written) {
      RexNode expression = Shown.bare(written);
      if (expression instanceof RexInputRef column) {
        return column(column.getIndex());
      } else if (expression instanceof RexLiteral literal) {
        return literal.getTypeName() == SqlTypeName.CHAR && !literal.isNull()
            ? "'"
                + Ascii.truncate(
                        requireNonNull(literal.getValueAs(String.class)).replaceAll("\\s+", " "),
                        LONGEST_LITERAL,
                        "...")
                    .replace("'", "''")
                + "'"
            : String.valueOf(literal.isNull() ? "NULL" : literal.getValue());
      } else if (expression instanceof RexFieldAccess access) {
        return (access.getReferenceExpr() instanceof RexCorrelVariable
                ? "outer"
                : spell(access.getReferenceExpr()))
            + "."
            + access.getField().getName();
      } else if (expression instanceof RexSubQuery query) {
        return (query.getOperands().isEmpty()
                ? ""
                : (query.getOperands().size() > 1 ? "(%s) " : "%s ")
                    .formatted(list(query.getOperands())))
            + (query.isA(SqlKind.IN)
                    || query.isA(SqlKind.EXISTS)
                    || query.getOperator() instanceof SqlQuantifyOperator
                ? query.getOperator().getName() + " "
                : "")
            + subquery(query.rel);
      }
      return expression instanceof RexCall call && depth < DEEPEST
          ? new Speller(inputs, depth + 1, qualified).call(call)
          : "...";
    }

    private String call(RexCall call) {
      List<RexNode> operands = call.getOperands();
      String name = call.getOperator().getName();
      if (!Shown.columns(call).isEmpty()) {
        return "(" + list(Shown.columns(call)) + ")";
      } else if (Expressions.isSemanticCall(call)) {
        return semantic(call);
      } else if (call.getOperator() instanceof EngineFunction function) {
        return switch (function.form()) {
          case CALL, INDEX -> name + "(" + list(operands) + ")";
          case INFIX -> infix(name, operands);
          case PREFIX -> name + nested(operands.get(0));
          case CAST, TRY_CAST ->
              Expressions.isSemanticCall(operands.get(0))
                  ? spell(operands.get(0))
                  : nested(operands.get(0)) + "::" + function.word();
          case IN -> nested(operands.get(0)) + " " + name + " (" + list(Util.skip(operands)) + ")";
          case BETWEEN ->
              nested(operands.get(0)) + " " + name + " " + infix("AND", Util.skip(operands));
        };
      } else if (call.isA(SqlKind.CAST)) {
        return spell(operands.get(0));
      } else if (call.isA(SqlKind.CASE)
          && operands.size() == 3
          && RexUtil.isNull(operands.get(2))) {
        return nested(operands.get(1)) + " where it matters";
      } else if (call.isA(SqlKind.CASE)) {
        return Lists.partition(operands, 2).stream()
            .map(
                arm ->
                    arm.size() == 2
                        ? "WHEN " + spell(arm.get(0)) + " THEN " + spell(arm.get(1))
                        : "ELSE " + spell(arm.get(0)))
            .collect(joining(" ", "CASE ", " END"));
      }
      return switch (call.getOperator().getSyntax()) {
        case BINARY -> infix(name, operands);
        case PREFIX -> name + " " + nested(operands.get(0));
        case POSTFIX -> nested(operands.get(0)) + " " + name;
        default -> name + "(" + list(operands) + ")";
      };
    }

    private String semantic(RexCall call) {
      SemanticFunction function = SemanticFunction.of(call);
      List<String> texts = SemanticFunction.texts(call).stream().map(this::spell).toList();
      String text = texts.get(0);
      String words = spell(call.getOperands().get(texts.size()));
      String by = SemanticFunction.instruction(call).isEmpty() ? "" : " BY " + words;
      String spelled =
          switch (function.job()) {
            case MEANS -> text + " MEANS " + words;
            case MATCHES -> text + " MATCHES " + texts.get(1) + " USING " + words;
            case CLASSIFY ->
                "CLASSIFY(" + text + by + " INTO " + list(SemanticFunction.details(call)) + ")";
            case CLUSTER -> "CLUSTER(" + text + by + ")";
            case INFER -> "INFER(" + words + " FROM " + text + ")";
            case SCORE -> "SCORE(" + text + by + ")";
            case TOP_SCORE ->
                "SCORE("
                    + text
                    + by
                    + ") of the first "
                    + spell(SemanticFunction.details(call).get(0));
            case SUMMARIZE -> "SUMMARIZE(..., " + words + ")";
            case ESTIMATE_COUNT -> "ESTIMATE_COUNT(" + SemanticFunction.instruction(call) + ")";
            case RESOLVE -> "RESOLVE(" + text + ", " + words + ")";
            case SIMILARITY -> "SIMILARITY(" + text + ", " + texts.get(1) + ")";
            case TOP_SIMILARITY ->
                "SIMILARITY(%s, %s) of the first %s"
                    .formatted(text, texts.get(1), spell(SemanticFunction.details(call).get(0)));
            case ACQUIRE -> "ACQUIRE(" + words + ")";
            case COMPLETE -> "AI_COMPLETE(" + text + ")";
          };
      return function.isWhy() ? "WHY(" + spelled + ")" : spelled;
    }

    /** Columns that the planner added have no names, so each is spelled as what it holds. */
    private String column(int index) {
      RelNode input = inputs.get(0);
      int width = input.getRowType().getFieldCount();
      if (index >= width) {
        return new Speller(Util.skip(inputs), depth, qualified).column(index - width);
      }
      var below = new Speller(input.getInputs(), depth, qualified || input instanceof Join);
      String name = input.getRowType().getFieldNames().get(index);
      if (input instanceof Project project
          && (name.contains("$") || project.getProjects().get(index) instanceof RexInputRef)) {
        String held = below.spell(project.getProjects().get(index));
        return held.contains("$") && !name.contains("$") ? name : held;
      } else if (input instanceof Aggregate aggregate
          && index >= aggregate.getGroupCount()
          && name.contains("$")) {
        AggregateCall call = aggregate.getAggCallList().get(index - aggregate.getGroupCount());
        return call.getAggregation().getName()
            + "("
            + call.getArgList().stream().map(below::column).collect(joining(", "))
            + ")";
      } else if (input instanceof TableScan && qualified) {
        return table(input) + "." + name;
      } else if (input instanceof SemanticColumn column) {
        return index == width - 1 ? below.spell(column.expression()) : below.column(index);
      }
      return input instanceof Filter
              || input instanceof Sort
              || input instanceof Join
              || input instanceof SemanticJoin
              || input instanceof RowGoal
              || (input instanceof Materialize && index < width - 1)
          ? below.column(index)
          : name.replaceFirst("^EXPR\\$(\\d+)$", "column$1");
    }

    private String infix(String word, List<RexNode> operands) {
      return operands.stream()
              .limit(2L * MOST_LISTED)
              .map(this::nested)
              .collect(joining(" " + word + " "))
          + (operands.size() > 2 * MOST_LISTED ? " ..." : "");
    }

    private String nested(RexNode operand) {
      boolean open =
          operand.isA(SqlKind.AND)
              || operand.isA(SqlKind.OR)
              || (operand instanceof RexCall call
                  && call.getOperator() instanceof EngineFunction function
                  && function.form() == EngineFunction.Form.INFIX
                  && function.word().length() == 1);
      return open ? "(" + spell(operand) + ")" : spell(operand);
    }

    private String list(List<RexNode> operands) {
      return operands.stream().limit(MOST_LISTED).map(this::spell).collect(joining(", "))
          + (operands.size() > MOST_LISTED
              ? " and " + (operands.size() - MOST_LISTED) + " more"
              : "");
    }

    private static String subquery(RelNode query) {
      String tables =
          Expressions.nodes(query)
              .filter(TableScan.class::isInstance)
              .map(Wording::table)
              .distinct()
              .collect(joining(", "));
      return "(SELECT ..." + (tables.isEmpty() ? "" : " FROM " + tables) + ")";
    }
  }

  static String table(RelNode scan) {
    return String.join(".", requireNonNull(scan.getTable()).getQualifiedName())
        .replaceFirst("^" + Table.DEFAULT_SCHEMA + "\\.", "");
  }
}
