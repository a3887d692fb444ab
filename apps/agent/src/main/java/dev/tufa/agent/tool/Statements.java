package dev.tufa.agent.tool;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Report;
import dev.tufa.planner.Run;
import dev.tufa.planner.Session;
import dev.tufa.planner.engine.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the SQL of one call, within its budget and until it is cancelled. */
final class Statements {
  private final Session session;
  private final Budget left;
  private final Cancellation cancellation;
  private final Progress progress;
  private Optional<Run> last = Optional.empty();

  Statements(Session session, Budget left, Cancellation cancellation, Progress progress) {
    this.session = session;
    this.left = left;
    this.cancellation = cancellation;
    this.progress = progress;
  }

  /** Runs the one statement of a call that may cost something, and reads any rows. */
  <T> Optional<T> run(String sql, Function<Rows, T> reader) {
    Run run = session.newRun(progress, left);
    last = Optional.of(run);
    return execute(run, sql, List.of(), reader);
  }

  /** Runs a query of the tool's own, which may ask no LLM. */
  <T> T look(String sql, List<String> parameters, Function<Rows, T> reader) {
    return execute(session.newRun(progress, Budget.ofTokens(0)), sql, parameters, reader)
        .orElseThrow();
  }

  /** Throws if the call has been cancelled. */
  void check() {
    cancellation.check();
  }

  /** The report of {@link #run}, even if it failed. */
  Optional<Report> last() {
    return last.map(Run::report);
  }

  private <T> Optional<T> execute(
      Run run, String sql, List<String> parameters, Function<Rows, T> reader) {
    check();
    try (var unused = cancellation.onCancel(run::cancel)) {
      return run.execute(sql, new ArrayList<@Nullable Object>(parameters), 0)
          .map(
              rows -> {
                try (rows) {
                  return reader.apply(rows);
                }
              });
    }
  }
}
