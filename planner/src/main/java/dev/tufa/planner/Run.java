package dev.tufa.planner;

import com.google.common.base.Suppliers;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Report;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.stage.Stages;
import dev.tufa.planner.validate.Parameters;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** One execution of one statement. */
public final class Run {
  private final Session session;
  private final Meter meter;
  private final Progress progress;
  private final Cancellation cancellation = new Cancellation();

  Run(Session session, Meter meter, Progress progress) {
    this.session = session;
    this.meter = meter;
    this.progress = progress;
  }

  /**
   * Runs a statement, and returns once its semantic work is done. A query gives rows to be closed.
   *
   * @param maxRows a LIMIT on top of the query's own; 0 for none
   */
  public Optional<Rows> execute(String sql, List<@Nullable Object> parameters, long maxRows) {
    return Faults.reported(
        () -> {
          Statement statement = Parser.parse(sql);
          if (statement instanceof Statement.Query query) {
            return Optional.of(
                run(
                    PlannedQuery.of(
                        query,
                        Parameters.of(parameters, query.parameterCount()),
                        maxRows,
                        session.engine())));
          }
          session.set((Statement.Assignment) statement);
          return Optional.empty();
        });
  }

  /** Stops the statement, from any thread. */
  public void cancel() {
    cancellation.cancel();
  }

  /** What the statement has cost so far, whether it is running, finished or failed. */
  public Report report() {
    return meter.report();
  }

  private Rows run(PlannedQuery query) {
    Workspace workspace = session.engine().workspace(cancellation);
    try {
      // Describing comes first, so that whatever the engine rejects is rejected before it costs.
      List<Column> columns = query.columns(workspace);
      RelNode fragment =
          Stages.run(
              query.plan(),
              workspace,
              Suppliers.memoize(() -> session.operators(meter, progress, cancellation)));
      return new Result(columns, workspace.query(fragment), workspace);
    } catch (RuntimeException | Error e) {
      workspace.close();
      throw e;
    }
  }

  /** Rows under the query's own column names, which free the statement's workspace when closed. */
  private record Result(@Override List<Column> columns, Rows rows, Workspace workspace)
      implements Rows {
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
