package dev.tufa.jdbc.connection;

import dev.tufa.Cost;
import dev.tufa.Progress;
import dev.tufa.planner.Run;
import dev.tufa.planner.Session;
import dev.tufa.planner.engine.Rows;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A statement that runs in this process. */
final class LocalJob implements Job {
  private final Run run;

  LocalJob(Session session, Consumer<Progress> progress) {
    this.run =
        session.newRun(
            step ->
                progress.accept(
                    new Progress(
                        step.task(),
                        step.done(),
                        step.total(),
                        step.unit().name().toLowerCase(Locale.ROOT))));
  }

  @Override
  public Optional<Rows> execute(String sql, List<@Nullable Object> parameters, long maxRows) {
    try (var unused = InterruptWatch.start(run::cancel)) {
      return run.execute(sql, parameters, maxRows);
    }
  }

  @Override
  public void cancel() {
    run.cancel();
  }

  @Override
  public Cost cost() {
    return new ReportedCost(run.report());
  }

  @Override
  public boolean semantic() {
    return run.report().semantic();
  }
}
