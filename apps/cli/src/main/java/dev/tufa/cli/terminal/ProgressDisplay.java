package dev.tufa.cli.terminal;

import com.google.common.base.Ticker;
import dev.tufa.Progress;
import dev.tufa.core.meter.Figures;
import java.io.PrintWriter;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Shows long work: as a bar on a terminal, and elsewhere as a line now and then. */
final class ProgressDisplay {
  private static final Duration BEFORE_BAR = Duration.ofMillis(500);
  private static final Duration BETWEEN_LINES = Duration.ofSeconds(10);
  private static final int BAR_WIDTH = 24;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintWriter error;
  private final int columns;
  private final Ticker clock;
  private @Nullable Progress step;
  private long started;
  private Duration nextLine = BETWEEN_LINES;
  private boolean barShown;

  /** With 0 columns, the writer is no terminal. */
  ProgressDisplay(PrintWriter error, int columns, Ticker clock) {
    this.error = error;
    this.columns = columns;
    this.clock = clock;
  }

  synchronized void update(Progress latest) {
    if (step == null) {
      started = clock.read();
      nextLine = BETWEEN_LINES;
    }
    step = latest;
  }

  synchronized void draw() {
    if (step == null) {
      return;
    }
    Duration elapsed = Duration.ofNanos(clock.read() - started);
    String task = Text.harmless(step.task()).replaceAll("\\s", " ");
    String figures = figures(step) + ", " + Figures.time(elapsed);
    if (columns > 0 && elapsed.compareTo(BEFORE_BAR) >= 0) {
      // A line that wrapped could not be erased.
      int room = Math.max(1, columns - 1);
      String line = task + " " + bar(step) + figures;
      line = Text.width(line) <= room ? line : figures + ": " + task;
      error.print(ERASE_LINE + Text.wrap(line, room).get(0));
      error.flush();
      barShown = true;
    } else if (columns == 0 && elapsed.compareTo(nextLine) >= 0) {
      error.println(task + ": " + figures);
      nextLine = elapsed.plus(BETWEEN_LINES);
    }
  }

  synchronized void clear() {
    step = null;
    if (barShown) {
      error.print(ERASE_LINE);
      error.flush();
      barShown = false;
    }
  }

  private static String bar(Progress step) {
    if (step.total() <= 0) {
      return "";
    }
    int full = (int) Math.min(BAR_WIDTH, BAR_WIDTH * step.done() / step.total());
    return "█".repeat(full) + "░".repeat(BAR_WIDTH - full) + " ";
  }

  private static String figures(Progress step) {
    boolean bytes = step.unit().equals("bytes");
    long scale = bytes ? 1_000_000 : 1;
    return Figures.count(step.done() / scale)
        + (step.total() > 0 ? " of " + Figures.count(step.total() / scale) : "")
        + " "
        + (bytes ? "MB" : step.unit());
  }
}
