package dev.tufa.spark.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.sql.ExpressionWriter;
import dev.tufa.planner.sql.Query;
import dev.tufa.planner.sql.Relation;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;

/** Writes subqueries within expressions. */
record InnerQueries(Casts casts, ExpressionWriter<Value> writer) {
  private static final ImmutableMap<String, String> OPPOSITES =
      ImmutableMap.of("=", "<>", "<>", "=", "<", ">=", "<=", ">", ">", "<=", ">=", "<");

  Value write(RexSubQuery call) {
    requireOneLevel(call.rel);
    return switch (call.getKind()) {
      case SCALAR_QUERY -> {
        Query<Value> query = writer.plans().query(call.rel);
        yield new Value("(" + query.sql() + ")", query.values().get(0).type());
      }
      case EXISTS -> Scalars.condition("EXISTS (" + writer.plans().query(call.rel).sql() + ")");
      case IN -> any(call, "=");
      case SOME -> any(call, comparison(call));
      case ALL ->
          any(call, requireNonNull(OPPOSITES.get(comparison(call)))).in("(NOT #1)", Type.BOOLEAN);
      default -> throw SparkSql.refusal(call.getOperator().getName() + " of a subquery");
    };
  }

  /** Spark's own IN, which outside a filter gives FALSE where it should give NULL. */
  String isAmong(RexSubQuery call) {
    requireOneLevel(call.rel);
    Relation<Value> rows = writer.plans().write(call.rel);
    List<List<Value>> pairs =
        Streams.zip(writer.write(call.getOperands()).stream(), rows.columns().stream(), this::pair)
            .toList();
    return "((%s) IN (%s))"
        .formatted(
            Value.list(pairs.stream().map(pair -> pair.get(0)).toList()),
            writer
                .plans()
                .subqueries()
                .query(rows, pairs.stream().map(pair -> pair.get(1)).toList(), "")
                .sql());
  }

  /** TRUE if the comparison holds for some row, else NULL if it is unknown for some, else FALSE. */
  private Value any(RexSubQuery call, String operator) {
    if (call.getOperands().size() > 1) {
      throw SparkSql.refusal("NOT IN of several columns, or such an IN outside WHERE,");
    }
    Relation<Value> rows = writer.plans().write(call.rel);
    List<Value> pair = pair(writer.write(call.getOperands().get(0)), rows.columns().get(0));
    String left = pair.get(0).sql();
    Function<String, String> select =
        template ->
            "(SELECT " + Template.fill(template, pair.get(1)) + " FROM " + rows.from() + ")";
    String holds =
        switch (operator) {
          case "=" -> left + " IN " + select.apply("#1");
          case "<>" ->
              "%1$s <> %2$s OR %1$s <> %3$s"
                  .formatted(left, select.apply("min(#1)"), select.apply("max(#1)"));
          default ->
              left
                  + " "
                  + operator
                  + " "
                  + select.apply(operator.startsWith("<") ? "max(#1)" : "min(#1)");
        };
    return new Value(
        "CASE WHEN %s THEN true WHEN coalesce(%s OR %s IS NULL AND %2$s IS NOT NULL, false) THEN NULL ELSE false END"
            .formatted(holds, select.apply("bool_or(#1 IS NULL)"), left),
        Type.BOOLEAN);
  }

  /** Takes a subquery, or the right side of a lateral join. */
  static void requireOneLevel(RelNode query) {
    Set<CorrelationId> outer = Expressions.freeVariables(query);
    if (Expressions.nodes(query)
        .flatMap(InnerQueries::within)
        .anyMatch(inner -> !Collections.disjoint(outer, Expressions.freeVariables(inner)))) {
      throw SparkSql.refusal("A subquery that reads a row from two queries further out");
    }
  }

  private static Stream<RelNode> within(RelNode node) {
    return node instanceof Correlate lateral && !(lateral.getRight() instanceof Uncollect)
        ? Stream.of(lateral.getRight())
        : Expressions.subqueries(node).stream();
  }

  private List<Value> pair(Value left, Value right) {
    return Ordering.comparable(List.of(left, right), casts);
  }

  private static String comparison(RexSubQuery call) {
    return ((SqlQuantifyOperator) call.getOperator()).comparisonKind.sql;
  }
}
