package dev.tufa.planner.validate;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.question.ValueType;
import dev.tufa.grammar.Syntax;
import dev.tufa.planner.engine.EngineFunction.Form;
import dev.tufa.planner.parse.SqlText;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlLiteralChainOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;

/** Checks semantic syntax, and turns it into {@link SemanticFunction}s. */
final class SemanticForms {
  private static final String SAME_THING = "refer to the same thing";
  private static final String BLANK = "^[\\s\\v\\p{Z}\\x{FEFF}\\x{200B}]+$";
  private static final int MAX_INSTRUCTION = 10_000;

  private final SqlText text;
  private final Parameters parameters;

  SemanticForms(SqlText text, Parameters parameters) {
    this.text = text;
    this.parameters = parameters;
  }

  /** The lowered call, if it is a semantic one; {@code lower} does the same for its operands. */
  Optional<SqlNode> lower(SqlCall call, UnaryOperator<SqlNode> lower) {
    SqlOperator operator = call.getOperator();
    if (operator.equals(Syntax.MEANS) || operator.equals(Syntax.NOT_MEANS)) {
      SqlNode means =
          SemanticFunction.MEANS.createCall(
              call.getParserPosition(),
              subject(call.operand(0), lower),
              instruction(call.operand(1)));
      return Optional.of(
          operator.equals(Syntax.MEANS) ? means : new Calls(call.getParserPosition()).not(means));
    } else if (isMatch(call)) {
      return Optional.of(
          match(call, new Calls(call.getParserPosition()).string(SAME_THING), lower));
    } else if (operator.equals(Syntax.USING)) {
      if (!(call.operand(0) instanceof SqlCall match && isMatch(match))) {
        throw error(
            call,
            "USING goes with MATCHES, as in a.name MATCHES b.title USING 'are the same product'.");
      }
      return Optional.of(match(match, instruction(call.operand(1)), lower));
    } else if (operator.equals(Syntax.CLASSIFY)) {
      return Optional.of(classify(call, lower));
    } else if (operator.equals(Syntax.INFER)) {
      return Optional.of(infer(call, lower));
    }
    return Optional.empty();
  }

  private static boolean isMatch(SqlCall call) {
    return call.getOperator().equals(Syntax.MATCHES)
        || call.getOperator().equals(Syntax.NOT_MATCHES);
  }

  private SqlNode match(SqlCall call, SqlNode instruction, UnaryOperator<SqlNode> lower) {
    SqlNode match =
        SemanticFunction.MATCHES.createCall(
            call.getParserPosition(),
            subject(call.operand(0), lower),
            subject(call.operand(1), lower),
            instruction);
    return call.getOperator().equals(Syntax.MATCHES)
        ? match
        : new Calls(call.getParserPosition()).not(match);
  }

  private SqlNode classify(SqlCall call, UnaryOperator<SqlNode> lower) {
    var calls = new Calls(call.getParserPosition());
    List<SqlNode> operands = new ArrayList<>();
    operands.add(subject(call.operand(0), lower));
    operands.add(
        SqlUtil.isNullLiteral(call.operand(1), false)
            ? calls.string("")
            : instruction(call.operand(1)));
    List<SqlNode> labels = Util.skip(call.getOperandList(), 2);
    if (labels.size() == 1 && labels.get(0).isA(SqlKind.QUERY)) {
      operands.add(
          SqlStdOperatorTable.ARRAY_QUERY.createCall(
              labels.get(0).getParserPosition(), lower.apply(labels.get(0))));
    } else {
      // People put a list in parentheses as readily as not.
      boolean wrapped = labels.size() == 1 && labels.get(0).getKind() == SqlKind.ROW;
      for (SqlNode label : wrapped ? ((SqlCall) labels.get(0)).getOperandList() : labels) {
        operands.add(words(label, "A label", "'billing'"));
      }
    }
    return SemanticFunction.CLASSIFY.createCall(call.getParserPosition(), operands);
  }

  private SqlNode infer(SqlCall call, UnaryOperator<SqlNode> lower) {
    var calls = new Calls(call.getParserPosition());
    String type = call.operandCount() > 2 ? Calls.typeName(call.operand(2)) : "VARCHAR";
    ValueType asked =
        switch (type.replaceFirst("\\(.*\\)", "")) {
          case "VARCHAR", "TEXT", "STRING", "CHAR", "CHARACTER VARYING" -> ValueType.VARCHAR;
          case "BOOLEAN", "BOOL" -> ValueType.BOOLEAN;
          case "INTEGER", "INT" -> ValueType.INTEGER;
          case "BIGINT" -> ValueType.BIGINT;
          case "DECIMAL", "NUMERIC" -> ValueType.DECIMAL;
          case "DOUBLE", "DOUBLE PRECISION", "FLOAT", "REAL" -> ValueType.DOUBLE;
          case "DATE" -> ValueType.DATE;
          case "TIME" -> ValueType.TIME;
          case "TIMESTAMP", "DATETIME" -> ValueType.TIMESTAMP;
          default ->
              throw error(
                  call.operand(2),
                  "INFER cannot give a "
                      + type
                      + ". Its types are "
                      + Names.list(Arrays.stream(ValueType.values()).map(ValueType::name).toList())
                      + ".");
        };
    SqlNode value =
        SemanticFunction.INFER.createCall(
            call.getParserPosition(),
            subject(call.operand(1), lower),
            instruction(call.operand(0)),
            calls.string(asked.name()));
    return asked == ValueType.VARCHAR ? value : calls.cast(value, type);
  }

  /**
   * What the model is shown: one value as its bare text, and several as lines of "name: text". That
   * text is part of the key of stored answers.
   */
  private SqlNode subject(SqlNode operand, UnaryOperator<SqlNode> lower) {
    var calls = new Calls(operand.getParserPosition());
    if (operand.getKind() != SqlKind.ROW) {
      return textOrNull(calls, lower.apply(operand));
    }
    List<SqlNode> lines = new ArrayList<>(List.of(calls.string("\n")));
    for (SqlNode field : ((SqlCall) operand).getOperandList()) {
      String name =
          field instanceof SqlIdentifier column
              ? Util.last(column.names)
              : text.at(field.getParserPosition());
      lines.add(
          calls.infix(
              calls.string(name.toLowerCase(Locale.ROOT) + ": "),
              "||",
              textOrNull(calls, lower.apply(field))));
    }
    return calls.call("nullif", calls.make(Form.CALL, "concat_ws", lines), calls.string(""));
  }

  private static SqlNode textOrNull(Calls calls, SqlNode value) {
    return calls.call(
        "nullif",
        calls.call(
            "regexp_replace", calls.cast(value, "VARCHAR"), calls.string(BLANK), calls.string("")),
        calls.string(""));
  }

  private SqlNode instruction(SqlNode operand) {
    return words(operand, "An instruction", "'asks for a refund'");
  }

  private SqlNode words(SqlNode operand, String what, String example) {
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
    return literal;
  }

  private TufaException error(SqlNode place, String message) {
    return text.error(ErrorCode.INVALID_QUERY, message, place.getParserPosition());
  }
}
