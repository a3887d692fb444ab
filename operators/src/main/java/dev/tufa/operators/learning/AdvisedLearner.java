package dev.tufa.operators.learning;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.asking.AnswerSheet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * The second regression: it has the first one's features and, as one more, the small model's
 * opinion. The LLM's answers alone say how much that counts, and in which direction, so a model
 * that is biased, useless or reliably wrong does no harm.
 */
public final class AdvisedLearner {
  /** Chances nearer to 0 or 1 than this are all alike. */
  private static final double SUREST = 0.002;

  /** The spread of the opinions as a feature; an embedding has length 1. */
  private static final double SPREAD = 0.7;

  private static final double MOST_DEVIATIONS = 3;
  private static final double LEAST_DEVIATION = 0.5;

  private final AnswerSheet answers;
  private final AnswerSheet opinions;
  private final float[] hints;
  private final BitSet covered = new BitSet();
  private final double mean;
  private final double deviation;
  private final Learner learner;

  /** The opinions so far set the scale, so that the small model's own threshold means nothing. */
  public AdvisedLearner(Features features, AnswerSheet answers, AnswerSheet opinions) {
    this.answers = answers;
    this.opinions = opinions;
    // The instruction follows the texts, and has no opinion.
    this.hints = new float[answers.size() + 1];
    int[] known = IntStream.range(0, answers.size()).filter(this::hasOpinion).toArray();
    Stats stats = Stats.of(Arrays.stream(known).mapToDouble(this::logOdds));
    this.mean = known.length == 0 ? 0 : stats.mean();
    this.deviation =
        Math.max(LEAST_DEVIATION, known.length == 0 ? 0 : stats.populationStandardDeviation());
    Arrays.stream(known).forEach(this::cover);
    this.learner = new Learner(features.with(text -> hints[text]), answers, covered::get);
  }

  /** Takes in the answers and the opinions that have come since the last time. */
  public void update() {
    int[] fresh =
        IntStream.range(0, answers.size())
            .filter(text -> !covered.get(text) && answers.get(text) == null && hasOpinion(text))
            .toArray();
    Arrays.stream(fresh).forEach(this::cover);
    learner.update();
    learner.rate(fresh);
  }

  /** Empty for a text that the small model has given no opinion on. */
  public OptionalDouble chanceOfYes(int text) {
    return covered.get(text)
        ? OptionalDouble.of(learner.chanceOfYes(text))
        : OptionalDouble.empty();
  }

  private boolean hasOpinion(int text) {
    return !Double.isNaN(logOdds(text));
  }

  private void cover(int text) {
    double deviations = (logOdds(text) - mean) / deviation;
    hints[text] =
        (float) (SPREAD * Doubles.constrainToRange(deviations, -MOST_DEVIATIONS, MOST_DEVIATIONS));
    covered.set(text);
  }

  private double logOdds(int text) {
    Double chance =
        opinions.get(text) instanceof Answer.Value value ? Doubles.tryParse(value.text()) : null;
    if (chance == null) {
      return Double.NaN;
    }
    double bounded = Doubles.constrainToRange(chance, SUREST, 1 - SUREST);
    return StrictMath.log(bounded / (1 - bounded));
  }
}
