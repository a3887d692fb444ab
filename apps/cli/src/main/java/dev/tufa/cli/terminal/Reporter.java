package dev.tufa.cli.terminal;

import com.google.common.base.Ticker;
import dev.tufa.Cost;
import dev.tufa.Progress;
import dev.tufa.core.meter.Figures;
import dev.tufa.jdbc.StatementListener;
import java.io.PrintWriter;
import java.util.OptionalLong;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Tells standard error how each statement is going, and ends it with its warnings and cost. */
public final class Reporter implements StatementListener, AutoCloseable {
  private static final int FRAME_MILLISECONDS = 200;

  private final PrintWriter error;
  private final ProgressDisplay progress;
  private final ScheduledExecutorService painter = Executors.newSingleThreadScheduledExecutor();

  /** With 0 columns, the writer is no terminal. */
  public Reporter(PrintWriter error, int columns) {
    this.error = error;
    this.progress = new ProgressDisplay(error, columns, Ticker.systemTicker());
    var unused =
        painter.scheduleWithFixedDelay(
            progress::draw, FRAME_MILLISECONDS, FRAME_MILLISECONDS, TimeUnit.MILLISECONDS);
  }

  @Override
  public void progressed(Progress step) {
    progress.update(step);
  }

  @Override
  public void executed() {
    progress.clear();
  }

  @Override
  public void finished(Cost cost, OptionalLong rows) {
    progress.clear();
    cost.warnings().forEach(this::warn);
    if (rows.isPresent()) {
      error.println(Figures.count(rows.getAsLong(), "row") + " | " + cost.summary());
    } else if (cost.judgments() > 0 || cost.tokens() > 0) {
      error.println("Spent: " + cost.summary());
    }
  }

  public void warn(String warning) {
    error.println("Warning: " + Text.harmless(warning));
  }

  @Override
  public void close() {
    painter.shutdownNow();
    progress.clear();
  }
}
