package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import dev.tufa.planner.sql.ExpressionWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/**
 * DuckDB's {@code try}, which Spark lacks. The calls that read a text give NULL where they would
 * fail, and the whole is NULL if one of them did. An overflow still fails the query.
 */
final class Attempt {
  private final Casts casts;
  private final ExpressionWriter<Value> writer;

  Attempt(Casts casts, ExpressionWriter<Value> strict) {
    this.casts = casts;
    this.writer =
        new ExpressionWriter<>(
            strict.row(), strict.plans(), ((SparkDialect) strict.dialect()).asLenient());
  }

  Value write(RexNode expression) {
    Value value = writer.write(expression);
    return fails(expression)
        .map(failed -> new Value("if(%s, NULL, %s)".formatted(failed, value.sql()), value.type()))
        .orElse(value);
  }

  /** The condition under which an expression fails; empty if it cannot. */
  private Optional<String> fails(RexNode expression) {
    if (!(expression instanceof RexCall call)) {
      return Optional.empty();
    }
    List<RexNode> operands = call.getOperands();
    String name = call.getOperator().getName().toLowerCase(Locale.ROOT);
    List<String> causes = new ArrayList<>();
    // An operand that is not reached cannot fail.
    String reached = "true";
    for (int i = 0; i < operands.size(); i++) {
      String here = reached;
      if (name.matches("case|if") && i % 2 == 1) {
        String chosen = casts.to(Type.BOOLEAN, writer.write(operands.get(i - 1))).sql();
        here += " AND " + chosen + " IS TRUE";
        reached += " AND " + chosen + " IS NOT TRUE";
      } else if (name.matches("coalesce|ifnull")) {
        reached += " AND " + writer.write(operands.get(i)).sql() + " IS NULL";
      }
      String guard = here;
      fails(operands.get(i)).ifPresent(cause -> causes.add(guard + " AND " + cause));
    }
    if (name.matches("cast (?!varchar).*|strptime|make_date")) {
      causes.add(
          writer.write(operands).stream()
                  .map(operand -> operand.sql() + " IS NOT NULL AND ")
                  .collect(joining())
              + writer.write(call).sql()
              + " IS NULL");
    }
    return causes.isEmpty()
        ? Optional.empty()
        : Optional.of("(" + String.join(" OR ", causes) + ")");
  }
}
