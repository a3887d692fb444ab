package dev.tufa.planner.validate;

import dev.tufa.planner.semantic.SemanticFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;

/** AI_FILTER and AI_COMPLETE, whose operand is a text or {@code PROMPT('{0} is in {1}', a, b)}. */
record Prompts(Operands operands) {
  private static final Pattern PLACE = Pattern.compile("\\{(\\d{1,3})}");

  static boolean isCall(SqlNode node, String name) {
    return node instanceof SqlCall call
        && call.getOperator() instanceof SqlUnresolvedFunction
        && call.getOperator().getName().equalsIgnoreCase(name);
  }

  /** A template over one value is a MEANS, and over two a MATCHES, so that both can be cheap. */
  SqlNode filter(SqlCall call) {
    operands.requireCount(call, 1, 1, "AI_FILTER(PROMPT('{0} is in {1}', city, country))");
    SqlParserPos position = call.getParserPosition();
    if (isCall(call.operand(0), "prompt")
        && call.operand(0) instanceof SqlCall prompt
        && (prompt.operandCount() == 2 || prompt.operandCount() == 3)) {
      List<SqlNode> all =
          new ArrayList<>(
              Util.skip(prompt.getOperandList()).stream().map(operands::subject).toList());
      all.add(new Calls(position).string(template(prompt)));
      return (prompt.operandCount() == 2 ? SemanticFunction.MEANS : SemanticFunction.MATCHES)
          .createCall(position, all);
    }
    return SemanticFunction.MEANS.createCall(
        position, text(call.operand(0)), new Calls(position).string("is true"));
  }

  SqlNode complete(SqlCall call) {
    operands.requireCount(call, 1, 1, "AI_COMPLETE(PROMPT('Translate into French: {0}', body))");
    return SemanticFunction.COMPLETE.createCall(
        call.getParserPosition(),
        text(call.operand(0)),
        new Calls(call.getParserPosition()).string(""));
  }

  /** The pieces are joined, not substituted, so that braces in a value stay text. */
  private SqlNode text(SqlNode operand) {
    if (!isCall(operand, "prompt")) {
      return operands.subject(operand);
    }
    var prompt = (SqlCall) operand;
    var calls = new Calls(prompt.getParserPosition());
    String template = template(prompt);
    SqlNode text = calls.string("");
    int end = 0;
    for (MatchResult place : PLACE.matcher(template).results().toList()) {
      text =
          calls.infix(
              calls.infix(text, "||", calls.string(template.substring(end, place.start()))),
              "||",
              operands.subject(prompt.operand(1 + Integer.parseInt(place.group(1)))));
      end = place.end();
    }
    return calls.infix(text, "||", calls.string(template.substring(end)));
  }

  private String template(SqlCall prompt) {
    operands.requireCount(
        prompt, 1, 21, "PROMPT('{0} is in {1}', city, country), with at most 20 values");
    String template =
        operands.words(prompt.operand(0), "A template", "'{0} is in {1}'").getValueAs(String.class);
    if (PLACE
        .matcher(template)
        .results()
        .anyMatch(place -> Integer.parseInt(place.group(1)) >= prompt.operandCount() - 1)) {
      throw operands.error(
          prompt,
          "The template has a place with no value. The first value goes in {0}, the second in {1}.");
    }
    return template;
  }
}
