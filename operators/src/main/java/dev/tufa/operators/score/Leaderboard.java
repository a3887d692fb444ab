package dev.tufa.operators.score;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.audit.Lottery;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The texts whose scores have been looked at, by merit: from 0 for the worst to 1 for the best. */
final class Leaderboard {
  /** The merit of a text without a score, which sorts last. */
  static final double UNSCORED = -1;

  private final List<Long> weights;
  private final int texts;
  private final long limit;

  private final BitSet known = new BitSet();

  /** How many known rows have each merit, the best first. */
  private final Map<Double, Long> rowsByMerit = new TreeMap<>(Comparator.reverseOrder());

  private double[] merits;
  private long pool;

  /** The limit is in rows, and each text's weight is its number of rows. */
  Leaderboard(long[] weights, long limit) {
    this(Longs.asList(weights), weights.length, Arrays.stream(weights).sum(), limit);
  }

  /** For so many texts and rows, of which the driver holds those in a list that may grow. */
  Leaderboard(List<Long> weights, int texts, long rows, long limit) {
    this.weights = weights;
    this.texts = texts;
    this.limit = limit;
    this.merits = new double[weights.size()];
    this.pool = rows;
  }

  static double meritOf(@Nullable Answer answer, boolean highest) {
    if (answer instanceof Answer.Value value) {
      double score = Double.parseDouble(value.text());
      return highest ? score : 1 - score;
    }
    return UNSCORED;
  }

  /** Takes in texts that are not yet known, each with its merit. */
  void putAll(int[] chosen, double[] theirMerits) {
    for (int i = 0; i < chosen.length; i++) {
      put(chosen[i], theirMerits[i]);
    }
  }

  private void put(int text, double merit) {
    known.set(text);
    merits = Doubles.ensureCapacity(merits, weights.size(), 0);
    merits[text] = merit;
    rowsByMerit.merge(merit, weight(text), Long::sum);
    pool -= weight(text);
  }

  /** How many rows hold the unknown texts. */
  double pool() {
    return (double) pool;
  }

  double merit(int text) {
    return merits[text];
  }

  long weight(int text) {
    return weights.get(text);
  }

  BitSet known() {
    return (BitSet) known.clone();
  }

  /** How many texts are unknown, whether the driver holds them or not. */
  int left() {
    return texts - known.cardinality();
  }

  /** Those that the driver holds. */
  int[] unknown() {
    return IntStream.range(0, weights.size()).filter(text -> !known.get(text)).toArray();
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

  /** A {@link Lottery#draw} among the unknown texts, where the driver holds them all. */
  int[] draw(int count, Fingerprint ticket) {
    return Lottery.draw(unknown(), this::weight, count, ticket);
  }

  /** Whether no other text can beat the bar: there is none, or the bar is the end of the scale. */
  boolean unbeatable() {
    return pool == 0 || bar() >= 1;
  }
}
