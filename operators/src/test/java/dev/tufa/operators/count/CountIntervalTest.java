package dev.tufa.operators.count;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.BigIntegerMath;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountIntervalTest {
  /** Sums the exact chances of all samples, for every true count. */
  @ParameterizedTest
  @CsvSource({"60, 1, 0.95", "60, 20, 0.95", "60, 59, 0.9", "150, 40, 0.99"})
  void coversEveryTrueCountAndLittleMore(int population, int drawn, double confidence) {
    var interval = new CountInterval(population, drawn, confidence);
    double worst = 1;
    for (int passing = 0; passing <= population; passing++) {
      double covered = 0;
      for (int hits = Math.max(0, drawn - (population - passing));
          hits <= Math.min(drawn, passing);
          hits++) {
        if (interval.low(hits) <= passing && passing <= interval.high(hits)) {
          covered +=
              ways(passing, hits)
                  * ways(population - passing, drawn - hits)
                  / ways(population, drawn);
        }
      }
      worst = Math.min(worst, covered);
    }
    assertThat(worst).isBetween(confidence, 1 - (1 - confidence) / 4);
  }

  @Test
  void aWholePopulationLeavesNoDoubt() {
    var interval = new CountInterval(5_000_000_000L, 5_000_000_000L, 0.95);
    assertThat(List.of(interval.low(7), interval.high(7))).containsOnly(7L);
  }

  /** With no hit in n draws of a vast population, the bound is 1 - 0.025^(1/n) of it. */
  @Test
  void aVastPopulationGivesTheBinomialBound() {
    var interval = new CountInterval(1_000_000_000_000L, 400, 0.95);
    assertThat(interval.low(0)).isZero();
    assertThat(interval.high(0) / 1e12).isCloseTo(1 - Math.pow(0.025, 1 / 400.0), within(1e-8));
  }

  private static double ways(int of, int chosen) {
    return BigIntegerMath.binomial(of, chosen).doubleValue();
  }
}
