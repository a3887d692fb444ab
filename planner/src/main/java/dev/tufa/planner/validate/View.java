package dev.tufa.planner.validate;

import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.planner.PlannedQuery;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Definition;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.SavedView;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.TableIdentity;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.sample.Sampling;
import java.util.List;
import java.util.Optional;

/** A saved query as a table. Its plan takes its place, so that every rule sees through it. */
public record View(SavedView saved, Engine engine) implements Table {
  /** The query of a definition, which comes from a file that anybody may have edited. */
  public static Statement.Query parse(Definition definition) {
    if (Parser.parse(definition.sql()) instanceof Statement.Query query
        && query.parameterCount() == 0) {
      return query;
    }
    throw new TufaException(
        ErrorCode.BAD_SOURCE, "The view's text is not a query. Create the view again.");
  }

  @Override
  public String schema() {
    return saved.schema();
  }

  @Override
  public String name() {
    return saved.name();
  }

  @Override
  public Optional<TableIdentity> identity() {
    return Optional.of(TableIdentity.at(saved.place()));
  }

  @Override
  public Kind kind() {
    return Kind.VIEW;
  }

  @Override
  public List<Column> columns() {
    Analyzer.Analysis analysis = Analyzer.analyze(this);
    try (Workspace workspace = engine.workspace(new Cancellation(), Progress.SILENT)) {
      return new PlannedQuery(Sampling.ANY.apply(analysis.plan()), analysis.names())
          .columns(workspace);
    }
  }

  @Override
  public String sql() {
    throw new IllegalStateException("A view's plan takes its place");
  }
}
