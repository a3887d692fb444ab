package dev.tufa.planner.validate;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.question.Shape;
import dev.tufa.planner.engine.EngineFunction.Form;
import dev.tufa.planner.parse.SqlText;
import dev.tufa.planner.semantic.Shapes;
import dev.tufa.planner.semantic.Shown;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlLiteralChainOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;

/**
 * Checks and lowers the operands of semantic calls.
 *
 * @param lowerSubject lowers a value that a model is shown
 * @param lower lowers anything else
 */
record Operands(
    SqlText text,
    Parameters parameters,
    UnaryOperator<SqlNode> lowerSubject,
    UnaryOperator<SqlNode> lower) {

  private static final int MAX_INSTRUCTION = 10_000;

  /**
   * What the model is shown: one value as its bare text, and several as lines of "name: text". That
   * text is part of the key of stored answers.
   */
  SqlNode subject(SqlNode operand) {
    var calls = new Calls(operand.getParserPosition());
    if (operand.getKind() != SqlKind.ROW) {
      return calls.call(
          "nullif",
          calls.call(
              "regexp_replace",
              calls.cast(lowerSubject.apply(operand), "VARCHAR"),
              calls.string(Shown.BLANK),
              calls.string("")),
          calls.string(""));
    }
    List<SqlNode> lines = new ArrayList<>(List.of(calls.string("\n")));
    for (SqlNode field : ((SqlCall) operand).getOperandList()) {
      String name =
          field instanceof SqlIdentifier column
              ? Util.last(column.names)
              : text.at(field.getParserPosition());
      lines.add(
          calls.infix(calls.string(name.toLowerCase(Locale.ROOT) + ": "), "||", subject(field)));
    }
    return calls.call("nullif", calls.make(Form.CALL, "concat_ws", lines), calls.string(""));
  }

  SqlNode instruction(SqlNode operand) {
    return words(operand, "An instruction", "'asks for a refund'");
  }

  /** An instruction after BY, which the grammar gives as NULL if there is none. */
  SqlNode optionalInstruction(SqlNode operand) {
    return SqlUtil.isNullLiteral(operand, false)
        ? new Calls(operand.getParserPosition()).string("")
        : instruction(operand);
  }

  /** A call's instruction at an index, or the default if it has no operand there. */
  SqlNode instruction(SqlCall call, int index, String fallback) {
    return call.operandCount() > index
        ? instruction(call.operand(index))
        : new Calls(call.getParserPosition()).string(fallback);
  }

  List<SqlNode> labels(List<SqlNode> labels) {
    SqlNode first = labels.get(0);
    if (labels.size() == 1 && first.isA(SqlKind.QUERY)) {
      return List.of(
          SqlStdOperatorTable.ARRAY_QUERY.createCall(
              first.getParserPosition(),
              new Calls(first.getParserPosition()).selectAll(lower.apply(first))));
    }
    // People put a list in parentheses or brackets as readily as not.
    boolean wrapped =
        labels.size() == 1 && first.isA(EnumSet.of(SqlKind.ROW, SqlKind.ARRAY_VALUE_CONSTRUCTOR));
    List<SqlNode> listed = wrapped ? ((SqlCall) first).getOperandList() : labels;
    if (listed.isEmpty()) {
      throw error(first, "There are no labels. List some, such as 'billing', 'shipping'.");
    }
    return listed.stream().<SqlNode>map(label -> words(label, "A label", "'billing'")).toList();
  }

  SqlLiteral words(SqlNode operand, String what, String example) {
    SqlNode literal =
        operand.getKind() == SqlKind.LITERAL_CHAIN
            ? SqlLiteralChainOperator.concatenateOperands((SqlCall) operand)
            : parameters.literal(operand, new Calls(operand.getParserPosition()).string("?"));
    if (!(literal instanceof SqlCharStringLiteral string)
        || string.getValueAs(String.class).isBlank()) {
      throw error(
          operand,
          "%s must be words in single quotes, such as %s, or a ? parameter that holds them. It cannot be blank or NULL."
              .formatted(what, example));
    }
    if (string.getValueAs(String.class).length() > MAX_INSTRUCTION) {
      throw text.error(
          ErrorCode.LIMIT_EXCEEDED,
          "%s may have at most %s. Shorten it."
              .formatted(what, Figures.count(MAX_INSTRUCTION, "character")),
          operand.getParserPosition());
    }
    return string;
  }

  /** The operand, if it is a literal or a parameter that holds a number from 1 to the most. */
  Optional<SqlNode> wholeNumber(SqlNode operand, int most) {
    return parameters.literal(operand, SqlLiteral.createExactNumeric("1", SqlParserPos.ZERO))
                instanceof SqlNumericLiteral number
            && number.isInteger()
            && number.getValueAs(BigDecimal.class).signum() > 0
            && number.getValueAs(BigDecimal.class).doubleValue() <= most
        ? Optional.of(number)
        : Optional.empty();
  }

  /** What a model would be asked for to fill a type. */
  Shape shape(String type, SqlNode place) {
    try {
      return Shapes.of(type);
    } catch (TufaException e) {
      throw text.error(e.code(), e.getMessage(), place.getParserPosition());
    }
  }

  void requireCount(SqlCall call, int least, int most, String usage) {
    if (call.operandCount() < least || call.operandCount() > most) {
      throw error(call, "Write " + usage + ".");
    }
  }

  TufaException error(SqlNode place, String message) {
    return text.error(ErrorCode.INVALID_QUERY, message, place.getParserPosition());
  }
}
