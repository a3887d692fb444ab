package dev.tufa.operators.join;

import com.google.common.math.IntMath;
import com.google.common.primitives.ImmutableDoubleArray;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Learns the odds that a candidate is a match, by logistic regression.
 *
 * <p>Besides likeness it sees how each row's earlier candidates turned out, so it learns whether a
 * row with one match is done or is likely to have more. The weights are drawn towards a prior that
 * prefers the most alike, which keeps the order sensible while all the answers are the same. Each
 * weight in turn takes a bounded Newton step: Genkin, Lewis and Madigan, "Large-scale Bayesian
 * logistic regression for text categorization", 2007.
 */
final class PairScore {
  /** One for each of the {@link #features}. */
  private static final ImmutableDoubleArray PRIORS =
      ImmutableDoubleArray.of(
          0, 0.5, 0.5, 0, 0.5, -0.5, -0.3, -0.3, 0, 0, 0, 0, -0.5, -0.3, -0.3, 0, 0, 0, 0);

  private static final int OF_PAIR = 5;
  private static final int OF_ROW = 7;

  /** A thread scores so many candidates at a time. */
  private static final int RUN = 4_096;

  private static final double PRIOR_STRENGTH = 2;
  private static final int PASSES = 10;
  private static final int MOST_EXAMPLES = 10_000;

  private final double[] weights = PRIORS.toArray();
  private final List<double[]> examples = new ArrayList<>();
  private final BitSet matches = new BitSet();

  /** The logarithm of each candidate's odds. */
  float[] of(List<Candidate> candidates) {
    float[] scores = new float[candidates.size()];
    Cores.forEach(
        IntMath.divide(scores.length, RUN, RoundingMode.CEILING),
        run -> {
          double[] values = new double[weights.length];
          for (int at = run * RUN; at < Math.min(scores.length, (run + 1) * RUN); at++) {
            features(candidates.get(at), values);
            scores[at] = (float) logOdds(values);
          }
        });
    return scores;
  }

  /** Call this before the candidate's rows hear of the answer. */
  void add(Candidate candidate, boolean match) {
    matches.set(examples.size(), match);
    double[] values = new double[weights.length];
    features(candidate, values);
    examples.add(values);
  }

  /** Forgets the examples that {@link #fit} skips, so that they do not pile up over searches. */
  void thin() {
    int stride = stride();
    int kept = 0;
    for (int at = 0; at < examples.size(); at += stride, kept++) {
      examples.set(kept, examples.get(at));
      matches.set(kept, matches.get(at));
    }
    examples.subList(kept, examples.size()).clear();
  }

  private int stride() {
    return 1 + examples.size() / MOST_EXAMPLES;
  }

  void fit() {
    int stride = stride();
    // The odds against each example that is used.
    double[] against = new double[examples.size()];
    for (int at = 0; at < against.length; at += stride) {
      against[at] = -logOdds(examples.get(at));
    }
    for (int pass = 0; pass < PASSES; pass++) {
      for (int i = 0; i < weights.length; i++) {
        improve(i, against, stride);
      }
    }
  }

  private void improve(int feature, double[] against, int stride) {
    double slope = PRIOR_STRENGTH * (PRIORS.get(feature) - weights[feature]);
    double curvature = PRIOR_STRENGTH;
    for (int at = 0; at < against.length; at += stride) {
      double value = examples.get(at)[feature];
      if (value != 0) {
        double chance = 1 / (1 + StrictMath.exp(against[at]));
        slope += value * ((matches.get(at) ? 1 : 0) - chance);
        curvature += value * value * chance * (1 - chance);
      }
    }
    double step = Math.max(-0.5, Math.min(0.5, slope / curvature));
    weights[feature] += step;
    for (int at = 0; at < against.length; at += stride) {
      against[at] -= step * examples.get(at)[feature];
    }
  }

  private double logOdds(double[] values) {
    double sum = 0;
    for (int i = 0; i < weights.length; i++) {
      sum += weights[i] * values[i];
    }
    return sum;
  }

  /** Those of the pair, then those of each of its rows. Millions are worked out for each batch. */
  private static void features(Candidate pair, double[] values) {
    values[0] = 3;
    values[1] = 5 * (pair.meaning - 0.7);
    values[2] = 5 * (pair.spelling - 0.4);
    values[3] = 5 * (pair.containment - 0.5);
    values[4] = pair.related() ? 3 : 0;
    features(pair, pair.left, pair.leftRank, values, OF_PAIR);
    features(pair, pair.right, pair.rightRank, values, OF_PAIR + OF_ROW);
  }

  private static void features(Candidate pair, Row row, float rank, double[] values, int start) {
    values[start] = rank;
    values[start + 1] = 5 * (row.bestMeaning - pair.meaning);
    values[start + 2] = 5 * (row.bestSpelling - pair.spelling);
    values[start + 3] = 2 * Math.min(1, row.matches);
    values[start + 4] = 2 * trackRecord(row);
    values[start + 5] = row.matches > 1 ? 2 : 0;
    values[start + 6] = 5 * row.shortfall(pair);
  }

  /** From −1 for a row whose candidates all missed to 1 for one whose candidates all matched. */
  private static double trackRecord(Row row) {
    return (row.matches - row.misses) / (row.matches + row.misses + 2.0);
  }
}
