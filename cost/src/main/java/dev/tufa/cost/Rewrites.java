package dev.tufa.cost;

import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;

/** What a rewrite into SQL, which may take an operator's place, does to its price. */
public final class Rewrites {
  private Rewrites() {}

  /**
   * The operator's estimate with a low end no higher than the audit of such a rewrite.
   *
   * @param ready whether its input is at hand; if not, even a finished rewrite cannot be seen yet
   */
  public static Estimate allowFor(Settings settings, Estimate estimate, boolean ready) {
    if (settings.get(Settings.MODE) == Mode.EXACT || settings.get(Settings.REWRITE).equals("off")) {
      return estimate;
    }
    double audit =
        !ready ? 0 : Audits.shortest(Audits.risk(settings, 1), 1 - settings.get(Settings.ACCURACY));
    return estimate.times(
        new Range(Math.min(1, audit / Math.max(1, estimate.judgments().low())), 1, 1));
  }
}
