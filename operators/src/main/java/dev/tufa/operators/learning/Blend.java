package dev.tufa.operators.learning;

import java.io.Serializable;

/**
 * How much each part of a text's {@link Features} counts: its length, where the embedding's is 1.
 *
 * @param nearest how many neighbours a text has
 * @param pull their share of its smoothed embedding
 * @param nearCopy the cosine of smoothed embeddings above which two texts say nearly the same
 */
public record Blend(
    double terms, double landmarks, double neighbours, int nearest, float pull, double nearCopy)
    implements Serializable {
  /** For one question, whose boundary may cut through a neighbourhood. */
  public static final Blend QUESTION = new Blend(1.1, 0.5, 0.7, 20, 0.3f, 0.9);

  /** For many labels, each of which has few examples and must lean on their surroundings. */
  public static final Blend LABELS = new Blend(0.8, 0.7, 0, 10, 0.6f, 0.95);
}
