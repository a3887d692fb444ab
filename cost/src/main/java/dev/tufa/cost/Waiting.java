package dev.tufa.cost;

import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;
import java.util.function.Function;

/** The time that models take, at their measured speeds or else at typical ones, and its price. */
public final class Waiting {
  /** The embedder's name among the paces. */
  public static final String EMBEDDER = "the embedder";

  // Tokens a second. The first is about 14 short texts; a hosted model has many requests at once.
  private static final double EMBEDDED_SPEED = 900;
  private static final double LOCAL_SPEED = 300;
  private static final double HOSTED_SPEED = 5_000;
  private static final double EMBEDDER_SPEED = 8_000;

  /** The requests at once that those speeds take. */
  private static final int USUAL_CONCURRENCY = 16;

  /** To load a local model, with a share of its one download. */
  private static final double LOADING_SECONDS = 30;

  private final Settings settings;
  private final Function<String, Pace> paces;

  /** The paces are by a model's id. */
  public Waiting(Settings settings, Function<String, Pace> paces) {
    this.settings = settings;
    this.paces = paces;
  }

  /** What it is worth, in dollars, not to wait for these tokens. */
  public double forTokens(Usage usage, Llm.Profile profile) {
    return dollarsPerSecond() * (double) usage.total() * secondsPerToken(profile) / lanes(profile);
  }

  /** The same for the model to get ready. */
  public double forLoading(Llm.Profile profile) {
    return profile.free() ? dollarsPerSecond() * LOADING_SECONDS : 0;
  }

  Pace pace(Llm.Profile profile) {
    return paces.apply(profile.id());
  }

  /** Each round waits for the one before, so it takes at least as long as its largest request. */
  double asking(Llm.Profile profile, double tokens, double judgments, double rounds) {
    double requests = Math.max(1, judgments / profile.maxItems());
    double atOnce = Math.max(1, Math.min(lanes(profile), requests / rounds));
    return tokens * secondsPerToken(profile) / atOnce;
  }

  /** The model may be loaded already, or not even downloaded. */
  static Range loading(boolean local) {
    return local ? new Range(0, 0.1, 4).times(LOADING_SECONDS) : Range.ZERO;
  }

  double embedding(double tokens) {
    return tokens * paces.apply(EMBEDDER).secondsPerToken().orElse(1 / EMBEDDER_SPEED);
  }

  private double secondsPerToken(Llm.Profile profile) {
    double local = profile.name().equals("embedded") ? EMBEDDED_SPEED : LOCAL_SPEED;
    return pace(profile)
        .secondsPerToken()
        .orElse(
            Math.min(USUAL_CONCURRENCY, profile.maxConcurrency())
                / (profile.free() ? local : HOSTED_SPEED));
  }

  private int lanes(Llm.Profile profile) {
    return Math.min(settings.get(Settings.CONCURRENCY), profile.maxConcurrency());
  }

  double dollarsPerSecond() {
    return settings.get(Settings.TIME_PRICE) / 3600;
  }
}
