package dev.tufa.operators.routing;

import com.google.common.collect.ImmutableList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** Guessed rows added up, for each leaning and by the label that it gives them. */
final class Tally implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Chances are summed as whole numbers, whose sum is the same in any order. */
  private static final double UNIT = 0x1p-20;

  private final ImmutableList<Leaning> leanings;
  private final long[][] weights;
  private final long[][] wrong;
  private int rows;

  Tally(List<Leaning> leanings, int labels) {
    this.leanings = ImmutableList.copyOf(leanings);
    this.weights = new long[leanings.size()][labels];
    this.wrong = new long[leanings.size()][labels];
  }

  /** The sign is −1 for a row that leaves. */
  void add(Guess guess, long weight, int sign) {
    rows += sign;
    for (int way = 0; way < leanings.size(); way++) {
      int label = leanings.get(way).label(guess);
      weights[way][label] += sign * weight;
      wrong[way][label] += sign * weight * (long) (guess.chanceWrong(label) / UNIT);
    }
  }

  Tally merge(Tally other) {
    rows += other.rows;
    for (int way = 0; way < weights.length; way++) {
      for (int label = 0; label < weights[way].length; label++) {
        weights[way][label] += other.weights[way][label];
        wrong[way][label] += other.wrong[way][label];
      }
    }
    return this;
  }

  int rows() {
    return rows;
  }

  long[] weights(Leaning leaning) {
    return weights[leanings.indexOf(leaning)].clone();
  }

  double[] wrong(Leaning leaning) {
    return Arrays.stream(wrong[leanings.indexOf(leaning)]).mapToDouble(sum -> sum * UNIT).toArray();
  }
}
