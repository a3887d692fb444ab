package dev.tufa.planner;

import com.google.common.collect.Streams;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.fetch.Demands;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.sample.Sampling;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Lifter;
import dev.tufa.planner.stage.Probes;
import dev.tufa.planner.validate.Analyzer;
import dev.tufa.planner.validate.Parameters;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalSort;

/** A query that is ready to run. */
public record PlannedQuery(RelNode plan, List<String> names) {
  public static PlannedQuery of(
      Statement.Query query,
      Parameters parameters,
      long maxRows,
      Engine engine,
      Sampling sampling) {
    Analyzer.Analysis analysis = Analyzer.analyze(query, parameters, engine);
    RelNode plan = sampling.apply(analysis.plan());
    if (maxRows > 0) {
      plan =
          LogicalSort.create(
              plan,
              RelCollations.EMPTY,
              null,
              plan.getCluster().getRexBuilder().makeBigintLiteral(BigDecimal.valueOf(maxRows)));
    }
    return new PlannedQuery(plan, analysis.names());
  }

  static PlannedQuery of(RelNode plan) {
    return new PlannedQuery(plan, plan.getRowType().getFieldNames());
  }

  /** What TEACH and FORGET give: one row, with the number of answers. */
  static PlannedQuery ofCount(long answers, Engine engine) {
    return of(
        (Statement.Query) Parser.parse("SELECT ? AS answers"),
        Parameters.of(List.of(answers), 1),
        0,
        engine,
        Sampling.ANY);
  }

  /** What a command gives. */
  static PlannedQuery ofRows(
      List<Column> columns, List<List<Optional<String>>> rows, Engine engine) {
    Table table = engine.table(Table.DEFAULT_SCHEMA, "result", columns, () -> rows);
    return of(
        Analyzer.analyze(
                (Statement.Query) Parser.parse("SELECT * FROM result"),
                Parameters.UNKNOWN,
                engine,
                List.of(table))
            .plan());
  }

  public List<Column> columns(Workspace workspace) {
    return named(workspace.describe(Probes.withoutAnswers(Lifter.lift(plan))));
  }

  List<Column> named(List<Column> columns) {
    return Streams.zip(columns.stream(), names.stream(), Column::named).toList();
  }

  /** Whether it is one query for the engine, with no model to ask and no table to fetch. */
  boolean isForEngineAlone() {
    return !Expressions.hasWork(plan) && Demands.of(plan).isEmpty();
  }
}
