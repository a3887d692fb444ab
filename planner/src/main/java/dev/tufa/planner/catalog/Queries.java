package dev.tufa.planner.catalog;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Names;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.sample.Sampling;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.validate.Analyzer;
import dev.tufa.planner.validate.Parameters;
import dev.tufa.planner.validate.View;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Runs the catalog's own classical queries, each over one table. */
public record Queries(Engine engine, Workspace workspace) {

  static String name(Table table) {
    return Names.quoted(table.schema()) + "." + Names.quoted(table.name());
  }

  /** A view brings the tables that it can see. */
  static RelNode plan(String sql, Table table, Engine engine) {
    var query = (Statement.Query) Parser.parse(sql);
    return Sampling.ANY.apply(
        table instanceof View view
            ? Analyzer.analyze(query, Parameters.UNKNOWN, view.engine()).plan()
            : withAnyHash(
                Analyzer.analyze(query, Parameters.UNKNOWN, engine, List.of(table)).plan()));
  }

  /** Any good hash serves these queries, and not every engine has DuckDB's. */
  private static RelNode withAnyHash(RelNode plan) {
    return Expressions.mapInputs(plan, Queries::withAnyHash)
        .accept(
            new RexShuttle() {
              @Override
              public RexNode visitCall(RexCall call) {
                return call.getOperator().getName().equals(EngineFunction.ANY_HASH.getName())
                    ? plan.getCluster()
                        .getRexBuilder()
                        .makeCall(call.getType(), EngineFunction.ANY_HASH, call.getOperands())
                    : super.visitCall(call);
              }
            });
  }

  static List<Table> tablesOf(RelNode plan) {
    return Expressions.nodes(plan)
        .filter(TableScan.class::isInstance)
        .flatMap(scan -> ((TableScan) scan).getTable().maybeUnwrap(Table.class).stream())
        .toList();
  }

  public RelNode plan(String sql, Table table) {
    return plan(sql, table, engine);
  }

  long count(Table table) {
    try (Rows rows = workspace.query(plan("SELECT COUNT(*) FROM " + name(table), table))) {
      return number(rows);
    }
  }

  static long number(Rows rows) {
    return rows.next() ? ((Number) requireNonNull(rows.get(0))).longValue() : 0;
  }
}
