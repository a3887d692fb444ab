package dev.tufa.operators.score;

import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The texts whose scores have been looked at, by merit: from 0 for the worst to 1 for the best. */
final class Leaderboard {
  /** The merit of a text without a score, which sorts last. */
  static final double UNSCORED = -1;

  private final long[] weights;
  private final long limit;
  private final double[] merits;
  private final BitSet known = new BitSet();

  /** The limit is in rows, and each text's weight is its number of rows. */
  Leaderboard(long[] weights, long limit) {
    this.weights = weights;
    this.limit = limit;
    this.merits = new double[weights.length];
  }

  void put(int text, double merit) {
    known.set(text);
    merits[text] = merit;
  }

  double merit(int text) {
    return merits[text];
  }

  long weight(int text) {
    return weights[text];
  }

  BitSet known() {
    return (BitSet) known.clone();
  }

  int[] unknown() {
    return IntStream.range(0, weights.length).filter(text -> !known.get(text)).toArray();
  }

  /** The merit of the last row within the limit; {@link #UNSCORED} until the limit is filled. */
  double bar() {
    long rows = 0;
    for (int text :
        known.stream().boxed().sorted(Comparator.comparingDouble(each -> -merits[each])).toList()) {
      rows += weights[text];
      if (rows >= limit) {
        return merits[text];
      }
    }
    return UNSCORED;
  }

  /** Whether no other text can beat the bar: there is none, or the bar is the end of the scale. */
  boolean unbeatable() {
    return known.cardinality() == weights.length || bar() >= 1;
  }
}
