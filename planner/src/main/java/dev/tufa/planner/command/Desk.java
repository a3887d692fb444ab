package dev.tufa.planner.command;

import com.google.common.base.Suppliers;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.operators.Operators;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.pins.Pins;
import dev.tufa.planner.PlannedQuery;
import dev.tufa.planner.adaptive.Conductor;
import dev.tufa.planner.catalog.SemanticCatalog;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.explain.Quote;
import dev.tufa.planner.fetch.Demands;
import dev.tufa.planner.index.Indexer;
import dev.tufa.planner.memory.Recollection;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.sample.Sampling;
import dev.tufa.planner.stage.Exchange;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.Journal;
import dev.tufa.planner.stage.Shares;
import dev.tufa.planner.validate.Parameters;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** What one statement works with, and how it has a query planned and answered. */
public record Desk(
    Settings settings,
    Function<Settings, Engine> engines,
    Workspace workspace,
    Parameters parameters,
    Supplier<AnswerStore> store,
    SemanticCatalog catalog,
    Recollection recollection,
    Meter meter,
    Function<Settings, StatementContext> models) {

  public Engine engine() {
    return engines.apply(settings);
  }

  /** Opens the store. */
  public StatementContext context() {
    return models.apply(settings);
  }

  /** The same with some settings changed, as far as SQL may change them. */
  public Desk with(List<Statement.Assignment> hints) {
    Settings changed = Statement.Assignment.apply(hints, settings);
    return new Desk(
        changed, engines, workspace, parameters, store, catalog, recollection, meter, models);
  }

  public Sampling sampling() {
    return new Sampling(
        settings.get(Settings.MODE) == Mode.EXACT,
        () -> settings.get(Settings.SEED).orElseGet(() -> store.get().seed()));
  }

  /** The rows are a LIMIT on top of the query's own; 0 for none. */
  public PlannedQuery plan(Statement.Query query, long rows) {
    return PlannedQuery.of(query, parameters, rows, engine(), sampling());
  }

  /** Does a plan's semantic work, and gives the classical plan that is left. */
  public RelNode answer(RelNode plan) {
    return answer(plan, Pins.NONE);
  }

  /** The same, where each text keeps its pinned answer, and new answers are pinned. */
  public RelNode answer(RelNode plan, Pins pins) {
    new Indexer(this).follow(plan);
    Execution execution = execution(plan, pins);
    Conductor conductor =
        pins.equals(Pins.NONE) ? new Conductor(execution) : Conductor.textByText(execution, plan);
    // A forecast knows nothing of pins, and would take a refresh for a first run.
    return conductor.run(pins.isFirstRun() ? Quote.affordable(plan, execution) : plan);
  }

  /** Copies in what a plan needs of tables outside the engine, and gives the way to read it. */
  public Exchange fetch(RelNode plan) {
    Demands.of(plan)
        .forEach((table, demand) -> workspace.fetch(table, demand).ifPresent(meter::warn));
    return new Exchange(workspace, plan.getCluster());
  }

  /** Also fetches for the plan. */
  public Execution execution(RelNode plan, Pins pins) {
    return new Execution(
        settings,
        engine(),
        fetch(plan),
        Suppliers.memoize(() -> Operators.of(context(), pins)),
        new Shares(1),
        new Journal(meter));
  }
}
