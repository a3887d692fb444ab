package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.sql.Aggregation;
import dev.tufa.planner.sql.Dialect;
import dev.tufa.planner.sql.ExpressionWriter;
import dev.tufa.planner.sql.Query;
import dev.tufa.planner.sql.Relation;
import dev.tufa.planner.sql.SqlWriter;
import dev.tufa.planner.sql.Subqueries;
import dev.tufa.planner.sql.Window;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * Spark coerces and types by other rules than DuckDB, so each value is written with DuckDB's type
 * for it, and each coercion is spelled out.
 *
 * @param lenient whether a value that cannot be read gives NULL
 */
record SparkDialect(Leaves leaves, Casts casts, boolean lenient) implements Dialect<Value> {
  SparkDialect asLenient() {
    return new SparkDialect(leaves, casts, true);
  }

  @Override
  public String sql(Value value) {
    return value.sql();
  }

  @Override
  public Value column(Value value, String name) {
    return new Value(name, value.type());
  }

  @Override
  public String sortKey(Value value) {
    return Ordering.key(value);
  }

  @Override
  public boolean keepsOrder() {
    return false;
  }

  @Override
  public Optional<Relation<Value>> relation(RelNode node, SqlWriter<Value> plans) {
    if (node instanceof TableScan scan) {
      return scan.getTable()
          .maybeUnwrap(Table.class)
          .map(table -> leaves.table(table, plans.subqueries()));
    } else if (node instanceof StoredRows stored) {
      return Optional.of(leaves.stored(stored, plans.subqueries()));
    } else if (node instanceof Values values) {
      return Optional.of(leaves.values(values, plans.subqueries()));
    } else if (node instanceof Uncollect unnest) {
      return Optional.of(new Unnesting(plans).write(unnest));
    } else if (node instanceof Correlate correlate) {
      InnerQueries.requireOneLevel(correlate.getRight());
      return new Unnesting(plans).write(correlate);
    } else if (node instanceof Aggregate aggregate) {
      return Optional.of(new Grouping(aggregate, plans).write());
    } else if (node instanceof RepeatUnion) {
      throw SparkSql.refusal("WITH RECURSIVE");
    }
    return Optional.empty();
  }

  @Override
  public List<Query<Value>> aligned(
      SetOp set, List<Query<Value>> operands, Subqueries<Value> subqueries) {
    List<Type> types =
        IntStream.range(0, operands.get(0).values().size())
            .mapToObj(
                i ->
                    united(
                        operands.stream()
                            .map(operand -> column(operand.values().get(i), ""))
                            .toList()))
            .toList();
    if (set.kind != SqlKind.UNION || !set.all) {
      Ordering.requireGroupable(types.stream().map(type -> new Value("", type)).toList());
    }
    return operands.stream()
        .map(
            operand -> {
              Relation<Value> rows = subqueries.of(operand);
              List<Value> values =
                  Streams.zip(types.stream(), rows.columns().stream(), casts::to).toList();
              return values.equals(rows.columns()) ? operand : subqueries.query(rows, values, "");
            })
        .toList();
  }

  @Override
  public Value literal(RexLiteral literal) {
    return casts.typing().literal(literal);
  }

  @Override
  public Value field(Value struct, String name) {
    return struct.field(name);
  }

  @Override
  public Value call(RexCall call, ExpressionWriter<Value> writer) {
    return new Scalars(casts, writer, lenient).write(call);
  }

  @Override
  public Value subquery(RexSubQuery call, ExpressionWriter<Value> writer) {
    return new InnerQueries(casts, writer).write(call);
  }

  @Override
  public String condition(RexNode condition, ExpressionWriter<Value> writer) {
    if (condition instanceof RexSubQuery query && query.isA(SqlKind.IN)) {
      return new InnerQueries(casts, writer).isAmong(query);
    } else if (condition.isA(SqlKind.AND) || condition.isA(SqlKind.OR)) {
      return ((RexCall) condition)
          .getOperands().stream()
              .map(operand -> condition(operand, writer))
              .collect(joining(" " + condition.getKind() + " ", "(", ")"));
    }
    return casts.to(Type.BOOLEAN, writer.write(condition)).sql();
  }

  @Override
  public Value aggregate(Aggregation<Value> call) {
    return new Aggregates(call, "", casts).write();
  }

  @Override
  public Value window(Aggregation<Value> call, Window<Value> window) {
    return new Windows(call, window, this).write();
  }

  /** In a set operation, a text makes texts of the other values. */
  private Type united(List<Value> values) {
    return values.stream().anyMatch(value -> value.type().equals(Type.VARCHAR))
        ? Type.VARCHAR
        : casts.typing().common(values);
  }
}
