package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.EngineFunction.Form;
import dev.tufa.planner.semantic.Shown;
import dev.tufa.planner.sql.ExpressionWriter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Util;

/**
 * Writes the calls that are neither subqueries nor windows.
 *
 * @param lenient whether a value that cannot be read gives NULL
 */
record Scalars(Casts casts, ExpressionWriter<Value> writer, boolean lenient) {
  Value write(RexCall call) {
    if (call.isA(SqlKind.CAST)) {
      // Calcite added it, and DuckDB coerces by its own rules.
      return writer.write(call.getOperands().get(0));
    } else if (EngineFunction.isAnyHash(call.getOperator())) {
      return hash(writer.write(call.getOperands()));
    } else if (Shown.isOfTextColumn(call)) {
      Value text = casts.to(Type.VARCHAR, writer.write(Shown.bare(call)));
      return new Value(Shown.quickly(text.sql(), spelled(call).sql()), Type.VARCHAR);
    } else if (!isConstant(call)) {
      return spelled(call);
    }
    return casts
        .typing()
        .fold(call)
        .orElseGet(
            () -> {
              Value nested = spelled(call);
              return new Value(nested.sql(), nested.type(), Optional.of(call), Optional.empty());
            });
  }

  private boolean isConstant(RexNode node) {
    return node instanceof RexLiteral
        || (node instanceof RexCall call
            && !(call instanceof RexSubQuery || call instanceof RexOver)
            && call.getOperator().isDeterministic()
            && call.getOperands().stream().allMatch(this::isConstant));
  }

  private Value spelled(RexCall call) {
    if (call.getOperator() instanceof EngineFunction function) {
      return engineCall(function, call.getOperands());
    } else if (call.isA(SqlKind.BINARY_COMPARISON)) {
      return condition(
          comparison(
              call.getOperator().getName(), call.getOperands().get(0), call.getOperands().get(1)));
    }
    List<Value> operands = writer.write(call.getOperands());
    String name = call.getOperator().getName();
    return switch (call.getKind()) {
      case AND, OR ->
          condition(operands.stream().map(this::truth).collect(joining(" " + name + " ")));
      case NOT -> condition("NOT " + truth(operands.get(0)));
      case IS_NULL, IS_NOT_NULL -> condition(operands.get(0).sql() + " " + name);
      case IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE ->
          condition(truth(operands.get(0)) + " " + name);
      case CASE -> branches(operands);
      case COALESCE -> spelled(new EngineFunction(Form.CALL, "coalesce"), operands);
      default -> throw SparkSql.refusal(name + " in this place");
    };
  }

  private Value engineCall(EngineFunction function, List<RexNode> nodes) {
    if (function.form() == Form.CAST || function.form() == Form.TRY_CAST) {
      return cast(function, nodes.get(0));
    } else if (function.word().equals("try")) {
      return new Attempt(casts, writer).write(nodes.get(0));
    } else if (function.form() == Form.IN && nodes.get(0).isA(SqlKind.ROW)) {
      return condition(
          Util.skip(nodes).stream()
              .map(row -> comparison("=", nodes.get(0), row))
              .collect(joining(" OR ", function.word().equals("IN") ? "(" : "NOT (", ")")));
    } else if (function.word().equals("typeof")) {
      return new Value(Literals.string(writer.write(nodes.get(0)).type().name()), Type.VARCHAR);
    }
    return spelled(function, writer.write(nodes));
  }

  private Value spelled(EngineFunction function, List<Value> operands) {
    String name = function.word().toLowerCase(Locale.ROOT);
    if (!Spellings.ALL.knows(name)) {
      throw SparkSql.refusal("The function " + name);
    }
    Type type = casts.typing().typeOf(function, operands);
    // DuckDB describes a NULL of no type as an INTEGER.
    return name.equals("||") && type.equals(Type.INTEGER)
        ? new Value("NULL", Type.NULL)
        : Spellings.ALL.write(new Call(name, operands, type, casts, lenient));
  }

  private Value cast(EngineFunction function, RexNode operand) {
    Type type = casts.typing().typeOf(function, List.of(new Value("NULL", Type.NULL)));
    if (operand instanceof RexCall row && row.isA(SqlKind.ROW) && type.isStruct()) {
      return casts.struct(writer.write(row.getOperands()), type);
    }
    Value value =
        casts.cast(writer.write(operand), type, lenient || function.form() == Form.TRY_CAST);
    // A cast text is no literal, which would take on any type.
    return new Value(value.sql(), value.type());
  }

  private String comparison(String operator, RexNode left, RexNode right) {
    if (RexUtil.removeCast(left) instanceof RexCall first
        && first.isA(SqlKind.ROW)
        && RexUtil.removeCast(right) instanceof RexCall second
        && second.isA(SqlKind.ROW)
        && operator.equals("=")) {
      // In a row, DuckDB takes NULL as equal to NULL.
      return Streams.zip(
              first.getOperands().stream(),
              second.getOperands().stream(),
              (a, b) -> comparison("IS NOT DISTINCT FROM", a, b))
          .collect(joining(" AND ", "(", ")"));
    }
    List<Value> sides = Ordering.comparable(writer.write(List.of(left, right)), casts);
    return sides.get(0).sql() + " " + operator + " " + sides.get(1).sql();
  }

  private Value branches(List<Value> operands) {
    int last = operands.size() - 1;
    Type type =
        casts
            .typing()
            .common(
                IntStream.rangeClosed(0, last)
                    .filter(i -> i % 2 == 1 || i == last)
                    .mapToObj(operands::get)
                    .toList());
    var text = new StringBuilder("CASE");
    for (int i = 0; i < last; i += 2) {
      text.append(" WHEN ").append(truth(operands.get(i)));
      text.append(" THEN ").append(casts.to(type, operands.get(i + 1)).sql());
    }
    return new Value(text + " ELSE " + casts.to(type, operands.get(last)).sql() + " END", type);
  }

  /** Spark's hash skips a NULL, so each value goes with whether it is one. */
  private static Value hash(List<Value> values) {
    return new Value(
        values.stream()
            .map(value -> value.sql() + " IS NULL, " + Ordering.key(value))
            .collect(
                joining(", ", "CAST(xxhash64(", ") + 9223372036854775808BD AS DECIMAL(20,0))")),
        new Type("UBIGINT"));
  }

  private String truth(Value value) {
    return casts.to(Type.BOOLEAN, value).sql();
  }

  static Value condition(String sql) {
    return new Value("(" + sql + ")", Type.BOOLEAN);
  }
}
