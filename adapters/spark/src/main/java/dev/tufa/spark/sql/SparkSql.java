package dev.tufa.spark.sql;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.sql.Relation;
import dev.tufa.planner.sql.SortKey;
import dev.tufa.planner.sql.SqlWriter;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;

/** Writes Spark's queries. */
public final class SparkSql {
  private static final ImmutableMap<String, String> SETTINGS =
      ImmutableMap.<String, String>builder()
          .put("spark.sql.ansi.enabled", "true")
          .put("spark.sql.ansi.enforceReservedKeywords", "false")
          .put("spark.sql.decimalOperations.allowPrecisionLoss", "false")
          .put("spark.sql.icu.caseMappings.enabled", "true")
          .put("spark.sql.legacy.interval.enabled", "false")
          .put("spark.sql.legacy.statisticalAggregate", "false")
          .put("spark.sql.parser.escapedStringLiterals", "false")
          .put("spark.sql.timestampType", "TIMESTAMP_LTZ")
          .put("spark.sql.variable.substitute", "false")
          .buildOrThrow();

  /** Stands in each refusal, also in those that a query raises when it meets a certain value. */
  public static final String REFUSED = "is not supported on Spark";

  private SparkSql() {}

  /** What the queries take for granted of the session that runs them. */
  public static ImmutableMap<String, String> settings(DuckDbEngine duckDb) {
    return ImmutableMap.<String, String>builder()
        .putAll(SETTINGS)
        .put("spark.sql.session.timeZone", duckDb.timeZone().getId())
        .buildOrThrow();
  }

  /**
   * The query ends in ORDER BY if the plan's rows have an order.
   *
   * @param tables what stands after FROM for a table
   * @param storedTypes those of stored rows' own columns, after which their number is stored
   * @param duckDb gives the types of calls and the values of constants
   * @throws TufaException if Spark might give other values than DuckDB
   */
  public static SparkQuery query(
      RelNode plan,
      Function<Table, String> tables,
      Function<StoredRows, List<String>> storedTypes,
      DuckDbEngine duckDb) {
    var casts = new Casts(new Typing(duckDb));
    var dialect = new SparkDialect(new Leaves(tables, storedTypes, casts), casts, false);
    var plans = new SqlWriter<>(dialect);
    Relation<Value> rows = plans.write(plan);
    List<Value> values = rows.columns().stream().map(Leaves::leaving).toList();
    return new SparkQuery(
        plans.subqueries().query(rows, values, SortKey.orderBy(rows.order(), dialect)).sql(),
        values.stream().map(value -> value.type().name()).toList());
  }

  public static TufaException refusal(String what) {
    return new TufaException(ErrorCode.UNSUPPORTED, refusalText(what));
  }

  static String refusalText(String what) {
    return "%s %s. Use engine=duckdb, or query a Spark view that computes it."
        .formatted(what, REFUSED);
  }
}
