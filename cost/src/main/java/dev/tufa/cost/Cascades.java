package dev.tufa.cost;

import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;

/** How many judgments a cascade takes, before anything is known of how well it learns. */
public final class Cascades {
  private static final double LEARNING = 300;

  private Cascades() {}

  /** For a filter over so many texts, of which this share passes. */
  public static double ofFilter(Settings settings, double texts, double selectivity) {
    double draws =
        settings.get(Settings.MODE) == Mode.FAST
            ? 0
            : -StrictMath.log(1 - settings.get(Settings.CONFIDENCE))
                / (1 - settings.get(Settings.RECALL))
                / selectivity;
    return settings.get(Settings.MODE) == Mode.EXACT
        ? texts
        : Math.min(texts, LEARNING + 2 * draws);
  }
}
