package dev.tufa.operators.score;

import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import java.math.BigDecimal;

/** The promise of a limited sort: at most so many rows left out beat the last one returned. */
record Outranked(long rows, double confidence, boolean proved) implements Promise {
  /** Even a short limit counts as this share of the input. */
  private static final BigDecimal LEAST_SHARE = new BigDecimal("0.2");

  /**
   * Allows the share 1 − recall of the limit, which makes this the recall of the best rows. For a
   * short limit only asking about nearly every row could prove that, so the allowance has a floor,
   * at which the audit's cost does not grow with the input.
   */
  static Outranked of(Settings settings, long limit, long inputRows) {
    BigDecimal slack = BigDecimal.ONE.subtract(BigDecimal.valueOf(settings.get(Settings.RECALL)));
    BigDecimal base =
        LEAST_SHARE.multiply(BigDecimal.valueOf(inputRows)).max(BigDecimal.valueOf(limit));
    return new Outranked(
        slack.multiply(base).longValue(),
        settings.get(Settings.CONFIDENCE),
        settings.get(Settings.MODE) != Mode.FAST);
  }

  @Override
  public String describe() {
    String claim =
        "at most %s left out scoring better than the last one returned"
            .formatted(Figures.count(rows, "row"));
    return proved
        ? "proved %s, with %s confidence".formatted(claim, Figures.percent(confidence))
        : "aimed at %s, not proved".formatted(claim);
  }
}
