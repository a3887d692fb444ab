package dev.tufa.spark.engine;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.fetch.Demands;
import dev.tufa.spark.sql.SparkSql;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Runs fragments on Spark. DuckDB binds each first, so both engines reject the same queries. */
record Fragments(DuckDbEngine engine, Bridge bridge, StoredTables stored, Scans scans) {
  /** Fails if Spark cannot run the fragment. No table is read or copied for this. */
  void check(RelNode fragment) {
    bridge.job().check(sql(fragment, scans::shape));
  }

  long number(RelNode fragment) {
    String sql = sql(fragment);
    return run(() -> bridge.job().number(sql));
  }

  String store(RelNode fragment, Duration limit) {
    List<Column> columns = bridge.local().describe(fragment);
    String sql = sql(fragment);
    String name = stored.declare(columns.stream().map(Column::typeName).toList());
    return run(
        () -> {
          bridge.job().store(name, sql, limit);
          return name;
        });
  }

  String sql(RelNode fragment) {
    return sql(fragment, (table, used) -> scans.rows(table, used, Order.of(table, fragment)));
  }

  private String sql(RelNode fragment, BiFunction<Table, ImmutableBitSet, String> scan) {
    Map<Table, Demand> demands = Demands.ofAllTables(fragment);
    return SparkSql.query(
            fragment,
            table -> scan.apply(table, requireNonNull(demands.get(table)).columns()),
            this::typesOnSpark,
            engine)
        .sql();
  }

  private List<String> typesOnSpark(StoredRows rows) {
    stored.sendToSpark(rows.name());
    return stored.columns(rows.name()).stream().map(Column::typeName).toList();
  }

  /** A file that changed meanwhile spoils the result, and is the true cause of any failure. */
  private <T> T run(Supplier<T> work) {
    T result;
    try {
      result = work.get();
    } catch (TufaException e) {
      if (e.code() != ErrorCode.CANCELLED) {
        scans.checkUnchanged();
      }
      throw e.getMessage().contains(SparkSql.REFUSED)
          ? new TufaException(ErrorCode.UNSUPPORTED, e.getMessage(), e)
          : e;
    }
    scans.checkUnchanged();
    return result;
  }
}
