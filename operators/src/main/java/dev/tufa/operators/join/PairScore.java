package dev.tufa.operators.join;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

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
  private record Feature(double prior, ToDoubleFunction<Candidate> value) {}

  private static final ImmutableList<Feature> FEATURES =
      ImmutableList.of(
          new Feature(0, pair -> 3),
          new Feature(0.5, pair -> 5 * (pair.meaning - 0.7)),
          new Feature(0.5, pair -> 5 * (pair.spelling - 0.4)),
          new Feature(0, pair -> 5 * (pair.containment - 0.5)),
          new Feature(-0.5, pair -> pair.leftRank),
          new Feature(-0.5, pair -> pair.rightRank),
          new Feature(-0.3, pair -> 5 * (pair.left.bestMeaning - pair.meaning)),
          new Feature(-0.3, pair -> 5 * (pair.right.bestMeaning - pair.meaning)),
          new Feature(-0.3, pair -> 5 * (pair.left.bestSpelling - pair.spelling)),
          new Feature(-0.3, pair -> 5 * (pair.right.bestSpelling - pair.spelling)),
          new Feature(0, pair -> 2 * Math.min(1, pair.left.matches)),
          new Feature(0, pair -> 2 * Math.min(1, pair.right.matches)),
          new Feature(0, pair -> 2 * trackRecord(pair.left)),
          new Feature(0, pair -> 2 * trackRecord(pair.right)),
          new Feature(0, pair -> pair.left.matches > 1 ? 2 : 0),
          new Feature(0, pair -> pair.right.matches > 1 ? 2 : 0),
          new Feature(0.5, pair -> pair.related() ? 3 : 0),
          new Feature(0, pair -> 5 * pair.left.shortfall(pair)),
          new Feature(0, pair -> 5 * pair.right.shortfall(pair)));

  private static final double PRIOR_STRENGTH = 2;
  private static final int PASSES = 10;
  private static final int MOST_EXAMPLES = 10_000;

  private final double[] weights = FEATURES.stream().mapToDouble(Feature::prior).toArray();
  private final List<double[]> examples = new ArrayList<>();
  private final BitSet matches = new BitSet();

  /** The logarithm of the odds. */
  double of(Candidate candidate) {
    double sum = 0;
    for (int i = 0; i < weights.length; i++) {
      sum += weights[i] * FEATURES.get(i).value().applyAsDouble(candidate);
    }
    return sum;
  }

  /** Call this before the candidate's rows hear of the answer. */
  void add(Candidate candidate, boolean match) {
    matches.set(examples.size(), match);
    examples.add(
        FEATURES.stream().mapToDouble(each -> each.value().applyAsDouble(candidate)).toArray());
  }

  void fit() {
    int stride = 1 + examples.size() / MOST_EXAMPLES;
    // The odds against each example that is used.
    double[] against = new double[examples.size()];
    for (int at = 0; at < against.length; at += stride) {
      double[] example = examples.get(at);
      against[at] =
          -IntStream.range(0, weights.length).mapToDouble(i -> weights[i] * example[i]).sum();
    }
    for (int pass = 0; pass < PASSES; pass++) {
      for (int i = 0; i < weights.length; i++) {
        improve(i, against, stride);
      }
    }
  }

  private void improve(int feature, double[] against, int stride) {
    double slope = PRIOR_STRENGTH * (FEATURES.get(feature).prior() - weights[feature]);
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

  /** From −1 for a row whose candidates all missed to 1 for one whose candidates all matched. */
  private static double trackRecord(Row row) {
    return (row.matches - row.misses) / (row.matches + row.misses + 2.0);
  }
}
