package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import dev.tufa.planner.sql.Aggregation;
import dev.tufa.planner.sql.ExpressionWriter;
import dev.tufa.planner.sql.Query;
import dev.tufa.planner.sql.Relation;
import dev.tufa.planner.sql.SqlWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Writes an aggregate node. */
record Grouping(Aggregate node, SqlWriter<Value> plans) {
  /** The rows that compete for the best keys are spread over so many windows. */
  private static final int BUCKETS = 16;

  Relation<Value> write() {
    Relation<Value> input = plans.inputOf(node);
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : node.getAggCallList()) {
      boolean few =
          call.getAggregation().getName().matches("(min|max)_by|arg_(min|max)")
              && call.getArgList().size() == 3;
      calls.add(few ? call.withFilter(input.columns().size()) : call);
      input = few ? withCandidates(input, call) : input;
    }
    List<Value> keys = input.columns(node.getGroupSet());
    Ordering.requireGroupable(keys);
    if (node.getGroupType() == Aggregate.Group.SIMPLE) {
      return plans.subqueries().of(keys.isEmpty() ? total(input, calls, "") : groups(input, calls));
    }
    Query<Value> groups = groups(input, calls);
    // Over no rows, Spark's empty grouping set has no row either.
    String total =
        node.getGroupSets().contains(ImmutableBitSet.of())
            ? " UNION ALL " + total(input, calls, " HAVING count(*) = 0").sql()
            : "";
    return plans.subqueries().of(new Query<>(groups.sql() + total, groups.values()));
  }

  private Query<Value> groups(Relation<Value> input, List<AggregateCall> calls) {
    List<Value> values = new ArrayList<>(input.columns(node.getGroupSet()));
    boolean simple = node.getGroupType() == Aggregate.Group.SIMPLE;
    values.addAll(results(input, calls, key -> simple ? "0" : "grouping(" + key.sql() + ")"));
    return plans.subqueries().query(input, values, plans.groupBy(node, input));
  }

  private Query<Value> total(Relation<Value> input, List<AggregateCall> calls, String having) {
    List<Value> values = new ArrayList<>();
    input.columns(node.getGroupSet()).forEach(key -> values.add(new Value("NULL", key.type())));
    values.addAll(results(input, calls, key -> "1"));
    // Without an aggregate it would give a row for each of the input's.
    boolean bare =
        calls.stream().allMatch(call -> call.getAggregation().getKind() == SqlKind.GROUPING);
    return plans
        .subqueries()
        .query(input, values, bare && having.isEmpty() ? " HAVING count(*) >= 0" : having);
  }

  private List<Value> results(
      Relation<Value> input, List<AggregateCall> calls, Function<Value, String> isRolledUp) {
    ExpressionWriter<Value> writer = plans.expressions(node, input);
    return calls.stream()
        .map(
            call ->
                call.getAggregation().getKind() == SqlKind.GROUPING
                    ? new Value(
                        input.columns(call.getArgList()).stream()
                            .map(isRolledUp)
                            .reduce("0L", (bits, bit) -> "(" + bits + " * 2 + " + bit + ")"),
                        Type.BIGINT)
                    : writer.dialect().aggregate(writer.parts(call, node.getInput())))
        .toList();
  }

  /**
   * Appends whether a row can be among the few with the best keys, so that a group's other rows are
   * never gathered in memory.
   */
  private Relation<Value> withCandidates(Relation<Value> input, AggregateCall call) {
    Aggregation<Value> parts = plans.expressions(node, input).parts(call, node.getInput());
    String key = Ordering.key(parts.operands().get(1));
    String wanted =
        "(%s AND %s IS NOT NULL)"
            .formatted(
                parts.filter().map(Value::sql).orElse("true"), parts.operands().get(0).sql());
    String groups =
        input.columns(node.getGroupSet()).stream()
            .map(group -> group.sql() + ", ")
            .collect(joining());
    List<Value> values = new ArrayList<>(input.columns());
    values.add(
        Scalars.condition(
            "%1$s AND row_number() OVER (PARTITION BY %2$s%1$s, pmod(xxhash64(%3$s), %4$d) ORDER BY %3$s %6$s NULLS LAST) <= %5$s"
                .formatted(
                    wanted,
                    groups,
                    key,
                    BUCKETS,
                    parts.operands().get(2).sql(),
                    call.getAggregation().getName().contains("max") ? "DESC" : "ASC")));
    return plans.subqueries().select(input, values, "");
  }
}
