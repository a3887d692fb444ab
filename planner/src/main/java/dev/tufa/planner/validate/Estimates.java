package dev.tufa.planner.validate;

import dev.tufa.core.meter.Figures;
import dev.tufa.planner.sample.EstimateCount;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.EnumSet;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Checks and lowers ESTIMATE_COUNT. */
record Estimates(Operands operands) {
  SqlNode lower(SqlCall call) {
    operands.requireCount(
        call,
        1,
        2,
        "ESTIMATE_COUNT(body MEANS 'asks for a refund'), perhaps with a sample size after a comma");
    if (call.getFunctionQuantifier() != null) {
      throw operands.error(
          call,
          "ESTIMATE_COUNT counts rows. To count distinct texts, SELECT DISTINCT in a subquery.");
    }
    SqlNode condition = operands.lower().apply(call.operand(0));
    if (!isSemantic(condition) || !canBeSampled(condition)) {
      throw operands.error(
          call,
          "ESTIMATE_COUNT takes a MEANS, alone or under AND, OR and NOT with other MEANS and ordinary conditions. Count anything else with COUNT(*) FILTER (WHERE ...).");
    }
    SqlNode size =
        call.operandCount() == 1
            ? SqlLiteral.createExactNumeric(
                Integer.toString(EstimateCount.USUAL_SAMPLE), call.getParserPosition())
            : operands
                .wholeNumber(call.operand(1), EstimateCount.LARGEST_SAMPLE)
                .orElseThrow(
                    () ->
                        operands.error(
                            call.operand(1),
                            "The sample size must be a whole number from 1 to %s."
                                .formatted(Figures.count(EstimateCount.LARGEST_SAMPLE))));
    return EstimateCount.FUNCTION.createCall(call.getParserPosition(), condition, size);
  }

  /** Any other semantic call would be made for every row, which is what a sample is to avoid. */
  private static boolean canBeSampled(SqlNode part) {
    if (!isSemantic(part)) {
      return true;
    } else if (part.isA(EnumSet.of(SqlKind.AND, SqlKind.OR, SqlKind.NOT))) {
      return ((SqlCall) part).getOperandList().stream().allMatch(Estimates::canBeSampled);
    }
    return part instanceof SqlCall call
        && call.getOperator().equals(SemanticFunction.MEANS)
        && !isSemantic(call.operand(0));
  }

  private static boolean isSemantic(@Nullable SqlNode node) {
    if (node instanceof SqlNodeList list) {
      return list.stream().anyMatch(Estimates::isSemantic);
    }
    return node instanceof SqlCall call
        && (call.getOperator() instanceof SemanticFunction
            || call.getOperandList().stream().anyMatch(Estimates::isSemantic));
  }
}
