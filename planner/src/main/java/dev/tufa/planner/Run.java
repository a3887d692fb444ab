package dev.tufa.planner;

import com.google.common.collect.Streams;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Report;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.Claims;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.pins.Pins;
import dev.tufa.planner.command.Command;
import dev.tufa.planner.command.Commands;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.engine.BatchedRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Reshaped;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.SourceChanged;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.explain.Explanation;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.stage.Lessons;
import dev.tufa.planner.validate.Analyzer;
import dev.tufa.planner.validate.Parameters;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** One execution of one statement. */
public final class Run {
  private final Session session;
  private final Meter meter;
  private final Progress progress;
  private final Cancellation cancellation = new Cancellation();

  /** The session's when the statement starts, under its hints. */
  private Settings settings;

  private boolean usedStore;
  private String identity = "";
  private Claims.Claim claim = () -> {};

  Run(Session session, Meter meter, Progress progress, Budget most) {
    this.session = session;
    this.settings = session.settings().within(most);
    this.meter = meter;
    this.progress = progress;
  }

  /**
   * Runs a statement, and returns once its semantic work is done. Any rows are to be closed.
   *
   * @param maxRows a LIMIT on top of the query's own; 0 for none
   */
  public Optional<Rows> execute(String sql, List<@Nullable Object> parameters, long maxRows) {
    Optional<TufaException> error = Optional.empty();
    identity = sql + parameters + settings.get(Settings.MODE) + maxRows;
    try {
      return Faults.reported(
          () -> Recursion.withRoom(sql, cancellation, () -> attempts(sql, parameters, maxRows)));
    } catch (TufaException e) {
      error = Optional.of(e);
      throw e;
    } finally {
      claim.close();
      session.history().add(sql, settings, meter, error, usedStore);
    }
  }

  private Optional<Rows> attempts(String sql, List<@Nullable Object> parameters, long maxRows) {
    return SourceChanged.retrying(
        () -> Reshaped.retrying(() -> execute(Parser.parse(sql), parameters, maxRows)),
        () -> !usedStore);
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
    settings = Statement.Assignment.apply(statement.hints(), settings);
    return run(statement, Parameters.of(parameters, statement.parameterCount()), maxRows);
  }

  /** Stops the statement, from any thread. */
  public void cancel() {
    cancellation.cancel();
  }

  /** What the statement has cost so far, whether it is running, finished or failed. */
  public Report report() {
    return meter.report();
  }

  private StatementContext context(Settings itsSettings) {
    if (!usedStore) {
      claim = session.awaitTwin(identity, progress, cancellation);
      usedStore = true;
    }
    return session.context(itsSettings, meter, progress, cancellation);
  }

  private Optional<Rows> run(Statement statement, Parameters values, long maxRows) {
    Workspace workspace = session.engine(settings).workspace(cancellation, progress);
    try {
      var desk =
          new Desk(
              settings,
              session::engine,
              workspace,
              values,
              session.store(),
              session.catalog(),
              session.recollection(),
              meter,
              this::context);
      Optional<PlannedQuery> query = plan(statement, desk, maxRows);
      if (query.isEmpty()) {
        workspace.close();
        return Optional.empty();
      }
      if (query.get().isForEngineAlone()) {
        BatchedRows rows = workspace.query(desk.answer(query.get().plan()));
        return Optional.of(new Result(query.get().named(rows.columns()), rows, workspace));
      }
      // Describing comes first, so that whatever the engine rejects is rejected before it costs.
      List<Column> columns = query.get().columns(workspace);
      return Optional.of(
          new Result(columns, workspace.query(desk.answer(query.get().plan())), workspace));
    } catch (RuntimeException | Error e) {
      workspace.close();
      throw e;
    }
  }

  /** A statement other than a query does its work here, and leaves a plan for any result. */
  private static Optional<PlannedQuery> plan(Statement statement, Desk desk, long maxRows) {
    if (statement instanceof Statement.Query query) {
      return Optional.of(desk.plan(query, maxRows));
    } else if (statement instanceof Statement.Explain explain) {
      PlannedQuery query = desk.plan(explain.query(), 0);
      query.columns(desk.workspace());
      return Optional.of(
          PlannedQuery.of(
              Explanation.of(
                  query.plan(), explain.depth(), desk.execution(query.plan(), Pins.NONE))));
    } else if (statement instanceof Statement.Other other) {
      Command command = Commands.read(other);
      List<List<Optional<String>>> rows = command.run(desk);
      return command.columns().isEmpty()
          ? Optional.empty()
          : Optional.of(PlannedQuery.ofRows(command.columns(), rows, desk.engine()));
    }
    var lessons = new Lessons(desk.workspace(), desk::answer, desk.store());
    long answers =
        statement instanceof Statement.Teach teach
            ? lessons.teach(desk.plan(teach.query(), 0).plan())
            : lessons.forget(
                Analyzer.analyzeQuestion(
                        ((Statement.Forget) statement).query(), desk.parameters(), desk.engine())
                    .plan());
    return Optional.of(PlannedQuery.ofCount(answers, desk.engine()));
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
    public Optional<String> keep() {
      return rows.keep();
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
