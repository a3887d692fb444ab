package dev.tufa.duckdb.sql;

import dev.tufa.planner.engine.Table;
import dev.tufa.planner.sql.ExpressionWriter;
import dev.tufa.planner.sql.Query;
import dev.tufa.planner.sql.Relation;
import dev.tufa.planner.sql.SqlWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Writes DuckDB's queries. */
public final class DuckDbSql {
  private DuckDbSql() {}

  /** The function says what stands after FROM for a table. */
  public static String query(RelNode plan, Function<Table, String> tables) {
    return new SqlWriter<>(new DuckDbDialect(tables)).query(plan).sql();
  }

  /** A query that has the type of a call whose input references stand for typed columns. */
  public static String probe(RexCall call) {
    List<String> values = new ArrayList<>(Collections.nCopies(call.getOperands().size(), "NULL"));
    for (RexNode operand : call.getOperands()) {
      if (operand instanceof RexInputRef column) {
        values.set(column.getIndex(), Spelling.typedNull(column.getType()));
      }
    }
    // Columns, because DuckDB would fold a call on a constant NULL into a NULL of no type.
    var dialect = new DuckDbDialect(Table::sql);
    var plans = new SqlWriter<>(dialect);
    Relation<String> row =
        plans
            .subqueries()
            .of(
                new Query<>(
                    "VALUES (" + (values.isEmpty() ? "1" : String.join(", ", values)) + ")",
                    values));
    List<String> columns =
        IntStream.range(0, values.size())
            .mapToObj(i -> values.get(i).equals("NULL") ? "NULL" : row.columns().get(i))
            .toList();
    String value =
        new ExpressionWriter<>(new Relation<>(row.from(), columns), plans, dialect).write(call);
    return plans
        .subqueries()
        .query(row, List.of(call.getOperator().isAggregator() ? value + " OVER ()" : value), "")
        .sql();
  }
}
