package dev.tufa.operators.score;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.tufa.core.Cancellation;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.audit.Lottery;
import dev.tufa.operators.learning.Blend;
import dev.tufa.operators.learning.EmbedderChoice;
import dev.tufa.operators.learning.Features;
import dev.tufa.operators.learning.Scorer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Learns to predict merit by ridge regression, fitted one example's multiplier at a time from the
 * last fit. Nothing that it says is trusted: it only steers the asking.
 */
final class Ranker {
  private static final double SMOOTHING = 1;
  private static final int PASSES = 10;

  /** More stored answers than this add little, and would make every fit slow. */
  private static final int MOST_EXAMPLES = 20_000;

  /** Until the examples have doubled, only so many leaders of a large input are ranked again. */
  private static final int LEADERS = 20_000;

  private final Features features;
  private final Cancellation cancellation;
  private final float[] weights;
  private final List<String> texts;
  private final Random random = new Random(0);
  private double[] multipliers = {};
  private double[] merits = {};
  private int examplesAtFullPass;

  Ranker(StatementContext context, List<String> texts) {
    this(
        context,
        texts,
        new Features(EmbedderChoice.forGuessing(context, texts), texts, Blend.QUESTION));
  }

  /** If the features are portable, the list may grow. */
  Ranker(StatementContext context, List<String> texts, Features features) {
    this.cancellation = context.cancellation();
    this.texts = texts;
    this.features = features;
    this.weights = new float[features.dimensions()];
  }

  /** The latest fit, for any text. */
  Scorer scorer() {
    return features.scorer(weights);
  }

  /** Texts that the board does not know, the most promising first. */
  int[] rank(Leaderboard board) {
    multipliers = Doubles.ensureCapacity(multipliers, texts.size(), 0);
    merits = Doubles.ensureCapacity(merits, texts.size(), 0);
    int[] examples = board.known().stream().limit(MOST_EXAMPLES).toArray();
    // A text without a score counts as the worst that has one, so as not to drown the others.
    double worst =
        Arrays.stream(examples)
            .mapToDouble(board::merit)
            .filter(merit -> merit >= 0)
            .min()
            .orElse(1);
    double mean =
        Arrays.stream(examples)
            .mapToDouble(board::merit)
            .filter(merit -> merit >= 0)
            .average()
            .orElse(1);
    double unscored = worst == mean ? worst - 1 : worst;
    features.hold(examples);
    for (int pass = 0; pass < PASSES; pass++) {
      cancellation.check();
      Collections.shuffle(Ints.asList(examples), random);
      for (int text : examples) {
        double target = (board.merit(text) < 0 ? unscored : board.merit(text)) - mean;
        double error = target - features.dot(text, weights) - SMOOTHING * multipliers[text];
        double step = error / (features.squaredLength(text) + SMOOTHING);
        multipliers[text] += step;
        features.addTo(weights, text, (float) step);
      }
    }
    int[] unknown = board.unknown();
    if (features.isLarge() && examples.length < 2 * examplesAtFullPass) {
      unknown = Arrays.copyOf(byMerit(unknown), Math.min(unknown.length, LEADERS));
    } else {
      examplesAtFullPass = examples.length;
    }
    features.visit(unknown, text -> merits[text] = features.dot(text, weights));
    return byMerit(unknown);
  }

  private int[] byMerit(int[] texts) {
    return Lottery.ascending(texts, text -> StrictMath.exp(-merits[text]));
  }
}
