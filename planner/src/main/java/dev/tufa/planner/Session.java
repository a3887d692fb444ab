package dev.tufa.planner;

import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.core.store.CatalogStore;
import dev.tufa.core.store.Claims;
import dev.tufa.cost.Prices;
import dev.tufa.operators.StatementContext;
import dev.tufa.planner.catalog.SemanticCatalog;
import dev.tufa.planner.command.Commands;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Reach;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Schemas;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.explain.Explanation;
import dev.tufa.planner.memory.Recollection;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.results.Kept;
import dev.tufa.planner.sample.Sampling;
import dev.tufa.planner.system.History;
import dev.tufa.planner.system.SystemTables;
import dev.tufa.planner.validate.Parameters;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One connection's settings, engine and models. Whoever made those closes them. */
public final class Session {
  private final Engine sources;
  private final Llm llm;
  private final Optional<Llm> small;
  private final Embedder embedder;
  private final Supplier<AnswerStore> store;
  private final History history;
  private final SemanticCatalog catalog;
  private final Recollection recollection;
  private final Settings initial;
  private volatile Settings settings;

  /** The store is asked for only when a statement has semantic work, or reads the history. */
  public Session(
      Engine engine,
      Settings settings,
      Llm llm,
      Optional<Llm> small,
      Embedder embedder,
      Supplier<AnswerStore> store,
      CatalogStore catalog,
      Recollection recollection) {
    this.recollection = recollection;
    this.sources = engine;
    this.initial = settings;
    this.settings = settings;
    this.llm = llm;
    this.small = small;
    this.embedder = embedder;
    this.store = store;
    this.catalog = new SemanticCatalog(engine, catalog);
    this.history = new History(store, llm.profile().name());
  }

  /** Parses a statement as running it would: on any stack, and with only Tufa's own errors. */
  public Statement parse(String sql) {
    return Faults.reported(
        () -> Recursion.withRoom(sql, new Cancellation(), () -> Parser.parse(sql)));
  }

  /** Checks a statement without running it, or asking any model. */
  public Description describe(String sql) {
    var cancellation = new Cancellation();
    return Faults.reported(
        () -> Recursion.withRoom(sql, cancellation, () -> describe(sql, cancellation)));
  }

  private Description describe(String sql, Cancellation cancellation) {
    Statement statement = Parser.parse(sql);
    if (statement instanceof Statement.Assignment || statement instanceof Statement.Reset) {
      return new Description(List.of(), List.of());
    }
    Parameters unknown = Parameters.described();
    if (statement instanceof Statement.Other other) {
      return new Description(
          unknown.typeNames(other.parameterCount()), Commands.read(other).columns());
    }
    Settings hinted = settings;
    for (Statement.Assignment hint : statement.hints()) {
      if (hint.name().equalsIgnoreCase(Settings.SCHEMA.name())) {
        hinted = hinted.withFromSql(hint.name(), hint.value());
      }
    }
    Engine engine = engine(hinted);
    var planned =
        statement instanceof Statement.Query query
            ? PlannedQuery.of(query, unknown, 0, engine, Sampling.ANY)
            : statement instanceof Statement.Explain explain
                ? PlannedQuery.of(
                    Explanation.empty(
                        PlannedQuery.of(explain.query(), unknown, 0, engine, Sampling.ANY)
                            .plan()
                            .getCluster()))
                : PlannedQuery.ofCount(0, engine);
    try (Workspace workspace = engine.workspace(cancellation, Progress.SILENT)) {
      return new Description(
          unknown.typeNames(statement.parameterCount()), planned.columns(workspace));
    }
  }

  /** The tables that a query could name now, with their descriptions as remarks. */
  public List<Table> tables() {
    return engine(settings).tables().stream().map(catalog::described).toList();
  }

  /** The engine's functions, by name in lower case. */
  public Map<String, Engine.FunctionKind> functions() {
    return sources.functions();
  }

  public SessionState state() {
    Settings now = settings;
    return new SessionState(now.get(Settings.SCHEMA), now.changesSince(initial));
  }

  public Run newRun(Progress progress) {

    return newRun(progress, Budget.NONE);
  }

  /** A run that spends at most this much, whatever its hints say. */
  public Run newRun(Progress progress, Budget most) {
    return new Run(this, new Meter(Prices.of(settings, llm.profile())), progress, most);
  }

  /**
   * Reads a query's rows to their end, and keeps them as the next table of the schema {@code
   * results}. The caller closes them.
   */
  public Kept keep(Rows rows, int previewRows) {
    return recollection.results().keep(rows, previewRows);
  }

  Recollection recollection() {
    return recollection;
  }

  Supplier<AnswerStore> store() {
    return store;
  }

  Settings settings() {
    return settings;
  }

  /** The engine, with Tufa's own tables as a statement under these settings sees them. */
  Engine engine(Settings itsSettings) {
    return new SystemTables(sources, itsSettings, history, catalog, recollection);
  }

  SemanticCatalog catalog() {
    return catalog;
  }

  History history() {
    return history;
  }

  synchronized void set(Statement.Assignment assignment) {
    boolean schema = assignment.name().equalsIgnoreCase(Settings.SCHEMA.name());
    settings =
        settings.withFromSql(
            assignment.name(), schema ? schemaNamed(assignment.value()) : assignment.value());
  }

  private String schemaNamed(String name) {
    return Schemas.named(name, engine(settings).tables(Reach.of(name)), sources.databases());
  }

  synchronized void reset(Statement.Reset reset) {
    settings = reset.name().map(name -> settings.withValueOf(name, initial)).orElse(initial);
  }

  /** Waits if another connection is running the same statement, whose answers will then serve. */
  Claims.Claim awaitTwin(String statement, Progress progress, Cancellation cancellation) {
    return store
        .get()
        .claims()
        .leadOrFollow(
            Fingerprint.of(llm.profile().id(), statement),
            () ->
                progress.update(
                    new Progress.Step(
                        "Waiting for another run of this statement",
                        0,
                        0,
                        Progress.Unit.JUDGMENTS)),
            cancellation);
  }

  StatementContext context(
      Settings itsSettings, Meter meter, Progress progress, Cancellation cancellation) {
    return new StatementContext(
        itsSettings, llm, small, embedder, store.get(), meter, progress, cancellation);
  }
}
