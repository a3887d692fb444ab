package dev.tufa.planner.semantic;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;

/** The expressions that make a value into what a model is shown. */
public final class Shown {
  private Shown() {}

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

  private static Optional<RexNode> operandOf(RexNode expression, String function) {
    return expression instanceof RexCall call && call.getOperator().getName().equals(function)
        ? Optional.of(call.getOperands().get(0))
        : Optional.empty();
  }
}
