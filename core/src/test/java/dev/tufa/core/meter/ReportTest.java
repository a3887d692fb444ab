package dev.tufa.core.meter;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  private static Report report(long judgments, long texts, long reused, Promise... promises) {
    return new Report(
        judgments,
        texts,
        0,
        reused,
        0,
        new Usage(judgments * 1000, judgments * 10),
        new Price(1, 4, true),
        Duration.ofMillis(1500),
        List.of(promises),
        List.of());
  }

  @Test
  void classicalStatementSaysSo() {
    assertThat(report(0, 0, 0).line(1)).isEqualTo("1 row | no LLM | 1.5 s");
  }

  @Test
  void weakerPromiseSpeaksForTheStatement() {
    assertThat(report(500, 7600, 0, Promise.EXACT, new Promise.Proved(0.95, 0.9, 0.995)).line(1900))
        .isEqualTo(
            "1,900 rows | 500 judgments for 7,600 distinct texts | 505,000 tokens"
                + " | $0.52 at an assumed price | 1.5 s"
                + " | proved recall >= 95% and precision >= 90% with 99.5% confidence");
  }

  @Test
  void rerunIsFree() {
    assertThat(report(0, 3, 3, Promise.EXACT).line())
        .isEqualTo(
            "0 judgments for 3 distinct texts (3 from the store) | 0 tokens | $0.00 | 1.5 s | exact");
  }
}
