package dev.tufa.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tufa.core.settings.Settings;
import org.junit.jupiter.api.Test;

class SearchesTest {
  private static final Settings USUAL = Settings.DEFAULTS;

  @Test
  void aSearchForTheTopDoesNotGrowWithTheTable() {
    assertThat(top(1_000_000, 0)).isCloseTo(top(20_000, 0), withinPercentage(5));
    assertThat(top(20_000, 500)).isLessThan(100);
    assertThat(TopSearches.pays(USUAL, 1_000, 500, 1_000)).isFalse();
    assertThat(TopSearches.allowance(USUAL, 10, 10_000)).isEqualTo(100);
  }

  @Test
  void aJoinsAuditGrowsAsMatchesBecomeRare() {
    assertThat(audited(USUAL, 0.1) / audited(USUAL, 1)).isBetween(9.0, 10.0);
    assertThat(audited(USUAL, 0)).isEqualTo(100_000 * 50);
    assertThat(audited(USUAL.with("mode", "fast"), 1)).isZero();
  }

  private static double top(long rows, double perfect) {
    return TopSearches.judgments(USUAL, 0.05, Range.of((double) rows), 10, rows, perfect).likely();
  }

  private static double audited(Settings settings, double matches) {
    return PairSearches.audited(settings, 0.05, Range.of(100_000), Range.of(50), Range.of(matches))
        .likely();
  }
}
