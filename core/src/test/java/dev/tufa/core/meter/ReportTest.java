package dev.tufa.core.meter;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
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
        Bill.NONE,
        Map.of(),
        Duration.ofMillis(1500),
        List.of(promises),
        List.of());
  }

  @Test
  void classicalStatementSaysSo() {
    assertThat(report(0, 0, 0).line()).isEqualTo("no LLM | 1.5 s");
  }

  @Test
  void weakerPromiseSpeaksForTheStatement() {
    assertThat(report(500, 7600, 0, Promise.EXACT, new Promise.Proved(0.95, 0.9, 0.995)).line())
        .isEqualTo(
            "500 judgments for 7,600 distinct texts | 505,000 tokens"
                + " | $0.52 at an assumed price | 1.5 s"
                + " | proved recall >= 95% and precision >= 90% with 99.5% confidence");
  }

  @Test
  void theSmallModelIsPaidForButMakesNoJudgments() {
    var meter = new Meter(new Price(1, 4, false));
    meter.sawTexts(2_000);
    meter.spent(500, new Usage(1_000_000, 0));
    meter.spentOnSmall(Bill.of(new Usage(2_000_000, 0), new Price(0.1, 0.4, false)));
    meter.decided(Tier.LLM, 500);
    meter.decided(Tier.SMALL_MODEL, 1_200);
    meter.decided(Tier.EMBEDDING, 300);
    assertThat(meter.report().line())
        .startsWith("500 judgments for 2,000 distinct texts | 3,000,000 tokens | $1.20 | ")
        .endsWith(" | rows decided by embedding filter 300, small model 1,200, LLM 500");
  }

  @Test
  void rerunIsFree() {
    assertThat(report(0, 3, 3, Promise.EXACT).line())
        .isEqualTo(
            "0 judgments for 3 distinct texts (3 from the store) | 0 tokens | $0.00 | 1.5 s | exact");
  }
}
