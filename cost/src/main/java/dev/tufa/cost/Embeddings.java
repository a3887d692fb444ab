package dev.tufa.cost;

import dev.tufa.core.meter.Usage;

/** Chooses between a cascade's embedder and its rough one. */
public final class Embeddings {
  /** The time of guessing from rough vectors, as a share of the transformer's. */
  public static final double ROUGH_TIME = 0.02;

  /** The share more judgments that rough vectors are taken to cost. */
  private static final double ROUGHNESS = 0.2;

  /**
   * A cascade should not take longer than asking about everything, and its rounds need the rest.
   */
  private static final double SHARE_OF_TIME = 1 / 3.0;

  /** The rough embedder's first words take about as long. */
  private static final double SLIGHT_SECONDS = 5;

  /** The share of the texts that a usual cascade asks about, and the most that it asks. */
  private static final double SHARE_ASKED = 0.2;

  private static final double MOST_ASKED = 5_000;

  private Embeddings() {}

  /** For so many texts, of so many tokens in all. */
  public static boolean roughPays(Tariff tariff, double texts, double tokens) {
    Waiting waiting = tariff.waiting();
    double seconds = waiting.embedding(tokens);
    if (waiting.dollarsPerSecond() == 0 || seconds < SLIGHT_SECONDS) {
      return false;
    }
    var usage = new Usage((long) tokens, (long) (texts * Tokens.SHORT_ANSWER));
    double secondsForAll = waiting.asking(tariff.profile(), (double) usage.total(), texts, 1);
    double dollarsForAll =
        tariff.price().dollars(usage) + secondsForAll * waiting.dollarsPerSecond();
    double extra = ROUGHNESS * Math.min(SHARE_ASKED, MOST_ASKED / texts) * dollarsForAll;
    return seconds > SHARE_OF_TIME * secondsForAll || seconds * waiting.dollarsPerSecond() > extra;
  }
}
