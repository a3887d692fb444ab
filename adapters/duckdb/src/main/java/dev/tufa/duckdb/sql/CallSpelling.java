package dev.tufa.duckdb.sql;

import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.sql.Aggregation;
import dev.tufa.planner.sql.SqlWriter;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Util;

/** Spells calls whose operands are written. */
final class CallSpelling {
  private CallSpelling() {}

  static String function(Aggregation<String> call, String tail) {
    return call.function().getName()
        + "("
        + (call.distinct() ? "DISTINCT " : "")
        + String.join(", ", call.operands())
        + tail
        + ")";
  }

  static String engineCall(EngineFunction function, List<String> operands) {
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

  static String calciteCall(RexCall call, List<String> operands) {
    String name = call.getOperator().getName();
    if (call.getOperator() instanceof SqlAggFunction aggregate) {
      return function(
          new Aggregation<>(aggregate, false, false, operands, List.of(), Optional.empty()), "");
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
      default -> throw SqlWriter.unsupported(name);
    };
  }

  private static String branches(List<String> operands) {
    var text = new StringBuilder("CASE");
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      text.append(" WHEN ").append(operands.get(i)).append(" THEN ").append(operands.get(i + 1));
    }
    return text + " ELSE " + Util.last(operands) + " END";
  }
}
