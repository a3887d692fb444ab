package dev.tufa.planner;

import com.google.common.base.Suppliers;
import com.google.common.collect.Streams;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Report;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.Claims;
import dev.tufa.operators.Operators;
import dev.tufa.planner.adaptive.Conductor;
import dev.tufa.planner.engine.BatchedRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.explain.Explanation;
import dev.tufa.planner.explain.Quote;
import dev.tufa.planner.fetch.Demands;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.sample.Sampling;
import dev.tufa.planner.stage.Exchange;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.Journal;
import dev.tufa.planner.stage.Lessons;
import dev.tufa.planner.stage.Shares;
import dev.tufa.planner.validate.Analyzer;
import dev.tufa.planner.validate.Parameters;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** One execution of one statement. */
public final class Run {
  private final Session session;
  private final Meter meter;
  private final Progress progress;
  private final Cancellation cancellation = new Cancellation();
  private final Supplier<Operators> operators = Suppliers.memoize(this::newOperators);

  /** The session's when the statement starts, under its hints. */
  private Settings settings;

  private boolean usedStore;
  private String identity = "";
  private Claims.Claim claim = () -> {};

  Run(Session session, Meter meter, Progress progress) {
    this.session = session;
    this.settings = session.settings();
    this.meter = meter;
    this.progress = progress;
  }

  /**
   * Runs a statement, and returns once its semantic work is done. All but SET give rows to be
   * closed.
   *
   * @param maxRows a LIMIT on top of the query's own; 0 for none
   */
  public Optional<Rows> execute(String sql, List<@Nullable Object> parameters, long maxRows) {
    Optional<TufaException> error = Optional.empty();
    identity = sql + parameters + settings.get(Settings.MODE) + maxRows;
    try {
      return Faults.reported(() -> execute(Parser.parse(sql), parameters, maxRows));
    } catch (TufaException e) {
      error = Optional.of(e);
      throw e;
    } finally {
      claim.close();
      session.history().add(sql, settings, meter, error, usedStore);
    }
  }

  private Optional<Rows> execute(
      Statement statement, List<@Nullable Object> parameters, long maxRows) {
    if (statement.writes() && !settings.writable()) {
      throw new TufaException(
          ErrorCode.READ_ONLY,
          "This statement changes what others see, and the server is read-only. Run it where the server runs, or start the server with --writable.");
    }
    if (statement instanceof Statement.Assignment assignment) {
      session.set(assignment);
      return Optional.empty();
    }
    if (statement instanceof Statement.Reset reset) {
      session.reset(reset);
      return Optional.empty();
    }
    for (Statement.Assignment hint : statement.hints()) {
      settings = settings.withFromSql(hint.name(), hint.value());
    }
    return Optional.of(
        run(statement, Parameters.of(parameters, statement.parameterCount()), maxRows));
  }

  /** Stops the statement, from any thread. */
  public void cancel() {
    cancellation.cancel();
  }

  /** What the statement has cost so far, whether it is running, finished or failed. */
  public Report report() {
    return meter.report();
  }

  private Operators newOperators() {
    claim = session.awaitTwin(identity, progress, cancellation);
    Operators made = session.operators(settings, meter, progress, cancellation);
    usedStore = true;
    return made;
  }

  private Rows run(Statement statement, Parameters values, long maxRows) {
    Engine engine = session.engine(settings);
    Workspace workspace = engine.workspace(cancellation);
    try {
      PlannedQuery query = plan(statement, values, maxRows, workspace);
      // Describing comes first, so that whatever the engine rejects is rejected before it costs.
      List<Column> columns = query.columns(workspace);
      return new Result(columns, workspace.query(answer(query.plan(), workspace)), workspace);
    } catch (RuntimeException | Error e) {
      workspace.close();
      throw e;
    }
  }

  /** A statement other than a query does its work here, and leaves a plan for its result. */
  private PlannedQuery plan(
      Statement statement, Parameters values, long maxRows, Workspace workspace) {
    Engine engine = session.engine(settings);
    var sampling =
        new Sampling(
            settings.get(Settings.MODE) == Mode.EXACT,
            () -> settings.get(Settings.SEED).orElseGet(() -> session.store().get().seed()));
    if (statement instanceof Statement.Query query) {
      return PlannedQuery.of(query, values, maxRows, engine, sampling);
    } else if (statement instanceof Statement.Explain explain) {
      PlannedQuery query = PlannedQuery.of(explain.query(), values, 0, engine, sampling);
      query.columns(workspace);
      return PlannedQuery.of(
          Explanation.of(query.plan(), explain.depth(), execution(query.plan(), workspace)));
    }
    var lessons = new Lessons(workspace, plan -> answer(plan, workspace), session.store());
    long answers =
        statement instanceof Statement.Teach teach
            ? lessons.teach(sampling.apply(Analyzer.analyze(teach.query(), values, engine).plan()))
            : lessons.forget(
                Analyzer.analyzeQuestion(((Statement.Forget) statement).query(), values, engine)
                    .plan());
    return PlannedQuery.ofCount(answers, engine);
  }

  /** Does a plan's semantic work, and gives the classical plan that is left. */
  private RelNode answer(RelNode plan, Workspace workspace) {
    Execution execution = execution(plan, workspace);
    return new Conductor(execution).run(Quote.affordable(plan, execution));
  }

  private Execution execution(RelNode plan, Workspace workspace) {
    Demands.of(plan).forEach(workspace::fetch);
    return new Execution(
        settings,
        session.engine(settings),
        new Exchange(workspace, plan.getCluster()),
        operators,
        new Shares(1),
        new Journal(meter));
  }

  /** Rows under the query's own column names, which free the statement's workspace when closed. */
  private record Result(@Override List<Column> columns, BatchedRows rows, Workspace workspace)
      implements BatchedRows {
    @Override
    public void forEachBatch(Consumer<VectorSchemaRoot> batches) {
      rows.forEachBatch(
          batch -> {
            List<Field> named =
                Streams.zip(
                        columns.stream(),
                        batch.getSchema().getFields().stream(),
                        (column, field) ->
                            new Field(column.name(), field.getFieldType(), field.getChildren()))
                    .toList();
            batches.accept(
                new VectorSchemaRoot(named, batch.getFieldVectors(), batch.getRowCount()));
          });
    }

    @Override
    public boolean next() {
      return rows.next();
    }

    @Override
    public @Nullable Object get(int column) {
      return rows.get(column);
    }

    @Override
    public void close() {
      try (workspace) {
        rows.close();
      }
    }
  }
}
