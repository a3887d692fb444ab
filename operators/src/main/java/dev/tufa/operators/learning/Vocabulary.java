package dev.tufa.operators.learning;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The terms that recur in some texts, with which it turns any text into its TF-IDF vector. */
public final class Vocabulary {
  /** A rarer term can say little about any other text. */
  private static final int LEAST_TEXTS = 3;

  private static final int DROPPED = -1;

  /** By term, its position among those that are kept. */
  private final int[] positions = new int[Terms.HASHES];

  private final float[] rarities;

  public Vocabulary(List<String> texts) {
    int[] counts = new int[Terms.HASHES];
    for (String text : texts) {
      for (int term : Terms.of(text)) {
        counts[term]++;
      }
    }
    int[] kept =
        IntStream.range(0, counts.length).filter(term -> counts[term] >= LEAST_TEXTS).toArray();
    Arrays.fill(positions, DROPPED);
    this.rarities = new float[kept.length];
    for (int position = 0; position < kept.length; position++) {
      positions[kept[position]] = position;
      rarities[position] =
          (float) (1 + StrictMath.log((double) texts.size() / counts[kept[position]]));
    }
  }

  public int size() {
    return rarities.length;
  }

  public SparseVector vector(String text, double length) {
    int[] terms = Terms.of(text);
    int count = 0;
    for (int term : terms) {
      if (positions[term] != DROPPED) {
        terms[count++] = positions[term];
      }
    }
    return new SparseVector(Arrays.copyOf(terms, count), position -> rarities[position], length);
  }
}
