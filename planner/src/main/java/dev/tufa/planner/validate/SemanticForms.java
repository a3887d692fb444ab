package dev.tufa.planner.validate;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import dev.tufa.grammar.Syntax;
import dev.tufa.planner.engine.EngineAggregate;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Turns semantic syntax into {@link SemanticFunction}s. */
final class SemanticForms {
  static final ImmutableSet<String> FUNCTIONS =
      ImmutableSet.of(
          "acquire",
          "ai_agg",
          "ai_classify",
          "ai_complete",
          "ai_filter",
          "ai_similarity",
          "classify",
          "cluster",
          "estimate_count",
          "infer",
          "resolve",
          "score",
          "similarity",
          "summarize",
          "why");

  private static final String SAME_THING = "refer to the same thing";
  private static final int MAX_GROUPS = 500;

  private final Operands operands;
  private final Prompts prompts;

  SemanticForms(Operands operands) {
    this.operands = operands;
    this.prompts = new Prompts(operands);
  }

  /** Whether a call, not yet lowered, asks a model. */
  static boolean isSemantic(SqlCall call) {
    SqlOperator operator = call.getOperator();
    return isMatch(call)
        || operator.equals(Syntax.MEANS)
        || operator.equals(Syntax.NOT_MEANS)
        || FUNCTIONS.contains(operator.getName().toLowerCase(Locale.ROOT));
  }

  /** The lowered call, if it is a semantic one. */
  Optional<SqlNode> lower(SqlCall call) {
    SqlOperator operator = call.getOperator();
    var calls = new Calls(call.getParserPosition());
    if (operator instanceof SqlUnresolvedFunction) {
      return Optional.ofNullable(function(call));
    } else if (operator.equals(Syntax.MEANS) || operator.equals(Syntax.NOT_MEANS)) {
      SqlNode means =
          aboutFirst(
              SemanticFunction.MEANS, call, operands.instruction(call.operand(1)), List.of());
      return Optional.of(operator.equals(Syntax.MEANS) ? means : calls.not(means));
    } else if (isMatch(call)) {
      return Optional.of(match(call, calls.string(SAME_THING)));
    } else if (operator.equals(Syntax.USING)) {
      if (!(call.operand(0) instanceof SqlCall match && isMatch(match))) {
        throw operands.error(
            call,
            "USING goes with MATCHES, as in a.name MATCHES b.title USING 'are the same product'.");
      }
      return Optional.of(match(match, operands.instruction(call.operand(1))));
    } else if (operator.equals(Syntax.CLASSIFY)) {
      return Optional.of(
          aboutFirst(
              SemanticFunction.CLASSIFY,
              call,
              operands.optionalInstruction(call.operand(1)),
              operands.labels(Util.skip(call.getOperandList(), 2))));
    } else if (operator.equals(Syntax.CLUSTER)) {
      return Optional.of(
          aboutFirst(
              SemanticFunction.CLUSTER,
              call,
              operands.optionalInstruction(call.operand(1)),
              List.of(groups(call.operand(2)))));
    } else if (operator.equals(Syntax.SCORE)) {
      return Optional.of(
          aboutFirst(
              SemanticFunction.SCORE, call, operands.instruction(call.operand(1)), List.of()));
    } else if (operator.equals(Syntax.INFER)) {
      return Optional.of(infer(call));
    } else if (call.getKind() == SqlKind.COLLECTION_TABLE
        && Prompts.isCall(call.operand(0), "acquire")) {
      return Optional.of(acquire(call.operand(0)));
    } else if (call.getKind() == SqlKind.OVER
        && Prompts.isCall(call.operand(0), "estimate_count")) {
      throw operands.error(
          call,
          "ESTIMATE_COUNT cannot be a window function. Use GROUP BY, and join to the result.");
    } else if (call.isA(EnumSet.of(SqlKind.FILTER, SqlKind.OVER))
        && (Prompts.isCall(call.operand(0), "summarize")
            || Prompts.isCall(call.operand(0), "ai_agg"))) {
      // The clause belongs to the aggregate that gathers the texts.
      return Optional.of(
          summarize(
              call.operand(0),
              list ->
                  operator.createCall(
                      call.getParserPosition(), list, operands.lower().apply(call.operand(1)))));
    }
    return Optional.empty();
  }

  private @Nullable SqlNode function(SqlCall call) {
    var calls = new Calls(call.getParserPosition());
    return switch (call.getOperator().getName().toLowerCase(Locale.ROOT)) {
      case "summarize", "ai_agg" -> summarize(call, list -> list);
      case "resolve" -> {
        operands.requireCount(call, 1, 2, "RESOLVE(name) or RESOLVE(name, 'are the same company')");
        yield aboutFirst(
            SemanticFunction.RESOLVE, call, operands.instruction(call, 1, SAME_THING), List.of());
      }
      case "similarity", "ai_similarity" -> {
        operands.requireCount(call, 2, 2, "SIMILARITY(body, 'late delivery')");
        yield SemanticFunction.SIMILARITY.createCall(
            call.getParserPosition(),
            operands.subject(call.operand(0)),
            operands.subject(call.operand(1)),
            calls.string(""));
      }
      case "ai_classify" -> {
        operands.requireCount(call, 2, 2, "AI_CLASSIFY(body, ARRAY['billing', 'shipping'])");
        yield aboutFirst(
            SemanticFunction.CLASSIFY,
            call,
            calls.string(""),
            operands.labels(Util.skip(call.getOperandList())));
      }
      case "ai_filter" -> prompts.filter(call);
      case "ai_complete" -> prompts.complete(call);
      case "why" -> why(call);
      case "estimate_count" -> new Estimates(operands).lower(call);
      case "prompt" ->
          throw operands.error(call, "PROMPT goes directly inside AI_FILTER or AI_COMPLETE.");
      case "acquire" ->
          throw operands.error(
              call,
              "ACQUIRE gives a table. Write FROM TABLE(ACQUIRE('the planets', 'name VARCHAR')).");
      default -> null;
    };
  }

  /** A call whose first operand is its one text. */
  private SqlNode aboutFirst(
      SemanticFunction function, SqlCall call, SqlNode instruction, List<SqlNode> details) {
    return function.createCall(
        call.getParserPosition(),
        ImmutableList.<SqlNode>builder()
            .add(operands.subject(call.operand(0)), instruction)
            .addAll(details)
            .build());
  }

  private static boolean isMatch(SqlCall call) {
    return call.getOperator().equals(Syntax.MATCHES)
        || call.getOperator().equals(Syntax.NOT_MATCHES);
  }

  private SqlNode match(SqlCall call, SqlNode instruction) {
    SqlNode match =
        SemanticFunction.MATCHES.createCall(
            call.getParserPosition(),
            operands.subject(call.operand(0)),
            operands.subject(call.operand(1)),
            instruction);
    return call.getOperator().equals(Syntax.MATCHES)
        ? match
        : new Calls(call.getParserPosition()).not(match);
  }

  private SqlNode groups(SqlNode count) {
    if (SqlUtil.isNullLiteral(count, false)) {
      return SqlLiteral.createExactNumeric("0", count.getParserPosition());
    }
    return operands
        .wholeNumber(count, MAX_GROUPS)
        .orElseThrow(
            () ->
                operands.error(
                    count,
                    "The number of groups must be a whole number from 1 to "
                        + Figures.count(MAX_GROUPS)
                        + ". To name the groups yourself, use CLASSIFY."));
  }

  private SqlNode infer(SqlCall call) {
    var calls = new Calls(call.getParserPosition());
    String type = call.operandCount() > 2 ? Calls.typeName(call.operand(2)) : "VARCHAR";
    Shape shape = operands.shape(type, Util.last(call.getOperandList()));
    SqlNode value =
        SemanticFunction.INFER.createCall(
            call.getParserPosition(),
            operands.subject(call.operand(1)),
            operands.instruction(call.operand(0)),
            calls.string(type));
    return calls.cast(shape instanceof ValueType ? value : calls.cast(value, "JSON"), type);
  }

  /** The engine gathers each group's texts, so that the model's part is a function of one value. */
  private SqlNode summarize(SqlCall call, UnaryOperator<SqlNode> withClause) {
    operands.requireCount(
        call, 1, 2, "SUMMARIZE(body) or SUMMARIZE(body, 'list the main complaints')");
    var calls = new Calls(call.getParserPosition());
    SqlNode list =
        new EngineAggregate("list")
            .createCall(
                call.getFunctionQuantifier(),
                call.getParserPosition(),
                operands.subject(call.operand(0)));
    SqlNode texts =
        calls.cast(
            calls.call("to_json", calls.call("list_sort", withClause.apply(list))), "VARCHAR");
    return SemanticFunction.SUMMARIZE.createCall(
        call.getParserPosition(), texts, operands.instruction(call, 1, "summarize the texts"));
  }

  /** One call gives all the rows, as a list for the engine to unnest. */
  private SqlNode acquire(SqlCall call) {
    operands.requireCount(call, 2, 2, "ACQUIRE('the planets', 'name VARCHAR, moons INTEGER')");
    var calls = new Calls(call.getParserPosition());
    String row;
    try {
      row =
          Parser.rowType(
              operands
                  .words(call.operand(1), "The columns", "'name VARCHAR'")
                  .getValueAs(String.class));
    } catch (TufaException e) {
      throw operands.error(
          call.operand(1),
          "The columns must be names and types in single quotes, such as 'name VARCHAR, moons INTEGER'.");
    }
    operands.shape(row, call.operand(1));
    SqlNode json =
        SemanticFunction.ACQUIRE.createCall(
            call.getParserPosition(),
            calls.string("all"),
            operands.instruction(call.operand(0)),
            calls.string(row));
    return calls.selectAll(
        SqlStdOperatorTable.UNNEST.createCall(
            call.getParserPosition(), calls.cast(calls.cast(json, "JSON"), row + "[]")));
  }

  private SqlNode why(SqlCall call) {
    operands.requireCount(call, 1, 1, "WHY(body MEANS 'asks for a refund')");
    // Lowered twice, because the validator must not meet one node in two places.
    SqlCall about = judgment(call.operand(0));
    var function = (SemanticFunction) about.getOperator();
    List<SqlNode> all = new ArrayList<>(about.getOperandList());
    all.add(
        function.textCount(),
        new Calls(call.getParserPosition()).cast(judgment(call.operand(0)), "VARCHAR"));
    return function.why().createCall(call.getParserPosition(), all);
  }

  /** The semantic call that an operand comes down to, without a NOT or the casts of its result. */
  private SqlCall judgment(SqlNode operand) {
    SqlNode node = operands.lower().apply(operand);
    while (node instanceof SqlCall call
        && (call.getKind() == SqlKind.NOT
            || (call.getOperator() instanceof EngineFunction function
                && function.form() == EngineFunction.Form.CAST))) {
      node = call.operand(0);
    }
    if (node instanceof SqlCall call
        && call.getOperator() instanceof SemanticFunction function
        && function.judges()) {
      return call;
    }
    throw operands.error(operand, "WHY takes one MEANS, MATCHES, CLASSIFY, INFER or SCORE.");
  }
}
