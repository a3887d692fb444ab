package dev.tufa.planner.semantic;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.Util;

/** The expressions that make a value into what a model is shown. */
public final class Shown {
  /** The pattern of a text that says nothing. */
  public static final String BLANK = "^[\\s\\v\\p{Z}\\x{FEFF}\\x{200B}]+$";

  private Shown() {}

  /** Whether the expression is the text of a column, which is the column itself unless blank. */
  public static boolean isOfTextColumn(RexNode text) {
    return bare(text) instanceof RexInputRef column
        && column.getType().getSqlTypeName() == SqlTypeName.VARCHAR
        && text instanceof RexCall outer
        && outer.getOperands().get(0) instanceof RexCall inner
        && literals(outer).equals(List.of(""))
        && literals(inner).equals(List.of(BLANK, ""));
  }

  /** SQL for a column's text. Most texts show by their first byte that they are not blank. */
  public static String quickly(String column, String byPattern) {
    return "CASE WHEN %1$s >= '!' AND %1$s < '~' THEN %1$s ELSE %2$s END"
        .formatted(column, byPattern);
  }

  /** The value itself, if the expression is that of one value's text; else the expression. */
  public static RexNode bare(RexNode text) {
    return operandOf(text, "nullif")
        .flatMap(trimmed -> operandOf(trimmed, "regexp_replace"))
        .flatMap(cast -> operandOf(cast, "CAST VARCHAR"))
        .orElse(text);
  }

  /** The values, if the expression is the text of several; else none. */
  public static List<RexNode> columns(RexNode text) {
    return operandOf(text, "nullif")
        .filter(lines -> operandOf(lines, "concat_ws").isPresent())
        .stream()
        .flatMap(lines -> Util.skip(((RexCall) lines).getOperands()).stream())
        .map(line -> line instanceof RexCall named ? bare(Util.last(named.getOperands())) : line)
        .toList();
  }

  /** Of the operands after the first, as far as they are texts. */
  private static List<String> literals(RexCall call) {
    return Util.skip(call.getOperands()).stream()
        .map(
            operand ->
                operand instanceof RexLiteral literal
                        && literal.getValue() instanceof NlsString text
                    ? text.getValue()
                    : "?")
        .toList();
  }

  private static Optional<RexNode> operandOf(RexNode expression, String function) {
    return expression instanceof RexCall call && call.getOperator().getName().equals(function)
        ? Optional.of(call.getOperands().get(0))
        : Optional.empty();
  }
}
