package dev.tufa.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tufa.core.meter.Price;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;
import org.junit.jupiter.api.Test;

class TariffTest {
  private static final Llm.Profile HOSTED =
      new Llm.Profile("big", "big", false, 10, 8, 2_000, 50, 64);
  private static final Tariff.Sample TEN = new Tariff.Sample(new Usage(900, 100), 10);

  @Test
  void pricesJudgmentsByTheirTokens() {
    Estimate estimate = tariff(Pace.UNMEASURED).asking(Range.of(1_000), TEN);

    assertThat(estimate.tokens().likely()).isEqualTo(100_000);
    assertThat(estimate.dollars().likely()).isCloseTo(0.09 + 0.04, within(1e-9));
    assertThat(estimate.seconds().likely()).isCloseTo(20, within(1e-9));
    assertThat(tariff(Pace.UNMEASURED).asking(Range.ZERO, TEN)).isEqualTo(Estimate.NONE);
  }

  @Test
  void goesByWhatWasMeasured() {
    Estimate estimate =
        tariff(new Pace(TEN.usage(), new Usage(900, 1_100), 8)).asking(Range.of(1_600), TEN);

    assertThat(estimate.tokens().likely()).isEqualTo(320_000);
    // 160 requests of 8 seconds, 16 at a time.
    assertThat(estimate.seconds().likely()).isCloseTo(80, within(1e-9));
  }

  @Test
  void batchesWaitForEachOther() {
    Tariff tariff = tariff(Pace.UNMEASURED);

    assertThat(tariff.askingInBatches(Range.of(500), TEN).seconds().likely())
        .isGreaterThan(2 * tariff.asking(Range.of(500), TEN).seconds().likely());
  }

  @Test
  void aNewMeasurementCountsAsMuchAsAllTheOld() {
    Pace old = new Pace(new Usage(100_000, 0), Usage.NONE, 1_000);

    assertThat(old.updated(new Pace(new Usage(3_000, 0), Usage.NONE, 10)).secondsPerToken())
        .hasValue(20.0 / 4_000);
  }

  private static Tariff tariff(Pace pace) {
    return new Tariff(
        HOSTED, new Price(1, 4, false), new Waiting(Settings.DEFAULTS, model -> pace));
  }
}
