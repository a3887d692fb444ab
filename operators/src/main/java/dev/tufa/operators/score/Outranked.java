package dev.tufa.operators.score;

import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.TopSearches;

/** The promise of a limited sort: at most so many rows left out beat the last one returned. */
record Outranked(long rows, double confidence, boolean proved) implements Promise {
  static Outranked of(Settings settings, long limit, long inputRows) {
    return new Outranked(
        TopSearches.allowance(settings, limit, inputRows),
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
