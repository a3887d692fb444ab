package dev.tufa.cost;

import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;

/**
 * Puts a price on the time that a model takes. The speeds are typical ones and are never measured,
 * so that a plan does not depend on the machine's load.
 */
public final class Waiting {
  // Tokens a second. The first is about 14 short texts; a hosted model has many requests at once.
  private static final double EMBEDDED_SPEED = 900;
  private static final double LOCAL_SPEED = 300;
  private static final double HOSTED_SPEED = 5_000;

  /** To load a local model, with a share of its one download. */
  private static final double LOADING_SECONDS = 30;

  private final double dollarsPerSecond;

  public Waiting(Settings settings) {
    this.dollarsPerSecond = settings.get(Settings.TIME_PRICE) / 3600;
  }

  /** What it is worth, in dollars, not to wait for these tokens. */
  public double forTokens(Usage usage, Llm.Profile profile) {
    double local = profile.name().equals("embedded") ? EMBEDDED_SPEED : LOCAL_SPEED;
    return dollarsPerSecond * usage.total() / (profile.free() ? local : HOSTED_SPEED);
  }

  /** The same for the model to get ready. */
  public double forLoading(Llm.Profile profile) {
    return profile.free() ? dollarsPerSecond * LOADING_SECONDS : 0;
  }
}
