package dev.tufa.operators.score;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The texts whose scores have been looked at, by merit: from 0 for the worst to 1 for the best. */
final class Leaderboard {
  /** The merit of a text without a score, which sorts last. */
  static final double UNSCORED = -1;

  private final long[] weights;
  private final long limit;
  private final double[] merits;
  private final BitSet known = new BitSet();

  /** How many known rows have each merit, the best first. */
  private final Map<Double, Long> rowsByMerit = new TreeMap<>(Comparator.reverseOrder());

  private long pool;

  /** The limit is in rows, and each text's weight is its number of rows. */
  Leaderboard(long[] weights, long limit) {
    this.weights = weights;
    this.limit = limit;
    this.merits = new double[weights.length];
    this.pool = Arrays.stream(weights).sum();
  }

  /** Takes in a text that is not yet known. */
  void put(int text, double merit) {
    known.set(text);
    merits[text] = merit;
    rowsByMerit.merge(merit, weights[text], Long::sum);
    pool -= weights[text];
  }

  /** How many rows hold the unknown texts. */
  double pool() {
    return (double) pool;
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
    for (Map.Entry<Double, Long> entry : rowsByMerit.entrySet()) {
      rows += entry.getValue();
      if (rows >= limit) {
        return entry.getKey();
      }
    }
    return UNSCORED;
  }

  /** Whether no other text can beat the bar: there is none, or the bar is the end of the scale. */
  boolean unbeatable() {
    return pool == 0 || bar() >= 1;
  }
}
