package dev.tufa.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import dev.tufa.Progress;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Price;
import dev.tufa.core.meter.Usage;
import dev.tufa.jdbc.connection.ReportedCost;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class ReporterTest {
  private static final Progress STEP = new Progress("Asking", 500, 2000, "judgments");

  private final StringWriter error = new StringWriter();
  private Duration now = Duration.ZERO;

  private ProgressDisplay display(int columns) {
    Ticker clock =
        new Ticker() {
          @Override
          public long read() {
            return now.toNanos();
          }
        };
    return new ProgressDisplay(new PrintWriter(error, true), columns, clock);
  }

  @Test
  void shortWorkShowsNothing() {
    ProgressDisplay display = display(80);
    display.update(STEP);
    now = Duration.ofMillis(400);
    display.draw();
    display.clear();
    now = Duration.ofMinutes(1);
    display.draw();
    assertThat(error).hasToString("");
  }

  @Test
  void terminalGetsABarThatIsErased() {
    ProgressDisplay display = display(80);
    display.update(STEP);
    now = Duration.ofSeconds(1);
    display.draw();
    display.clear();
    assertThat(error)
        .hasToString(
            "\r\033[KAsking ██████░░░░░░░░░░░░░░░░░░ 500 of 2,000 judgments, 1.0 s\r\033[K");
  }

  @Test
  void logGetsAPlainLineNowAndThen() {
    ProgressDisplay display = display(0);
    display.update(new Progress("Downloading", 5_000_000, 90_000_000, "bytes"));
    for (int second = 0; second < 25; second++) {
      now = Duration.ofSeconds(second);
      display.draw();
    }
    assertThat(error.toString().lines())
        .containsExactly("Downloading: 5 of 90 MB, 10.0 s", "Downloading: 5 of 90 MB, 20.0 s");
  }

  @Test
  void failedStatementSaysWhatItSpentIfAnything() {
    var meter = new Meter(Price.FREE);
    try (var reporter = new Reporter(new PrintWriter(error, true), 0)) {
      reporter.finished(new ReportedCost(meter.report()), OptionalLong.empty());
      assertThat(error).hasToString("");
      meter.spent(25, new Usage(900, 100));
      meter.warn("odd \033 reply");
      reporter.finished(new ReportedCost(meter.report()), OptionalLong.empty());
    }
    assertThat(error.toString().lines())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("Warning: odd \\u001b reply"),
            line -> assertThat(line).startsWith("Spent: 25 judgments").contains("1,000 tokens"));
  }
}
