package dev.tufa.operators.filter;

import com.google.common.primitives.ImmutableDoubleArray;
import dev.tufa.core.Cancellation;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.cascade.Guesser;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.condition.Part;
import dev.tufa.operators.forecast.Forecast;
import dev.tufa.operators.learning.Blend;
import dev.tufa.operators.learning.Features;
import dev.tufa.operators.learning.Learner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Guesses a condition from one learner for each of its questions. A question's answers thus teach
 * whatever condition it is part of, and the parts that are known for a row count in its guess.
 */
public final class ConditionGuesser implements Guesser, Judge.Beliefs {
  /** Chances above which a row might be accepted; a plan picks the one with the cheapest audit. */
  static final ImmutableDoubleArray THRESHOLDS =
      ImmutableDoubleArray.of(0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9);

  private final StatementContext context;
  private final Judge judge;
  private final int[] rows;
  private final SmallTier small;
  private final Map<Part, Learner> learners = new LinkedHashMap<>();

  public ConditionGuesser(StatementContext context, Judge judge) {
    this.context = context;
    this.judge = judge;
    this.rows = judge.rows();
    this.small = new SmallTier(context, judge, learners::get);
  }

  @Override
  public List<Guesses> learn() {
    for (Part part : judge.parts()) {
      context.cancellation().check();
      if (!part.texts().isEmpty()) {
        learners.computeIfAbsent(part, this::newLearner).update();
      }
    }
    small.update();
    double[] chances =
        Arrays.stream(rows).parallel().mapToDouble(row -> judge.chance(row, this)).toArray();
    return THRESHOLDS.stream().<Guesses>mapToObj(above -> new Cut(chances, above)).toList();
  }

  @Override
  public Cancellation.Registration warm() {
    return context.embedder().warm(judge.parts().get(0).texts());
  }

  /** Until there is something to guess, nothing is embedded. */
  @Override
  public double chanceOfYes(Part part, int subject) {
    Learner learner = learners.get(part);
    return learner == null
        ? part.sheet().selectivity()
        : small.chanceOfYes(part, subject).orElse(learner.chanceOfYes(subject));
  }

  @Override
  public boolean consult(Forecast forecast) {
    return small.consult(forecast);
  }

  SmallTier small() {
    return small;
  }

  @Override
  public boolean alike(int row, int other) {
    for (Map.Entry<Part, Learner> entry : learners.entrySet()) {
      int[] these = entry.getKey().subjects(rows[row]);
      int[] those = entry.getKey().subjects(rows[other]);
      if (these.length != those.length) {
        return false;
      }
      for (int i = 0; i < these.length; i++) {
        if (!entry.getValue().features().nearCopies(these[i], those[i])) {
          return false;
        }
      }
    }
    return true;
  }

  private Learner newLearner(Part part) {
    return new Learner(new Features(context, examples(part), Blend.QUESTION), part.sheet());
  }

  /** The texts that a {@link Learner} needs features for. */
  static List<String> examples(Part part) {
    List<String> texts = new ArrayList<>(part.texts());
    texts.add(part.sheet().question().instruction());
    return texts;
  }

  /** Accepts the rows whose chance of passing is above a threshold. */
  private static final class Cut implements Guesses {
    private final double[] chances;
    private final double threshold;

    Cut(double[] chances, double threshold) {
      this.chances = chances;
      this.threshold = threshold;
    }

    @Override
    public int label(int row) {
      return chances[row] > threshold ? Claim.ACCEPTED : Claim.REJECTED;
    }

    @Override
    public int alternative(int row, int label) {
      return label == Claim.ACCEPTED ? Claim.REJECTED : Claim.ACCEPTED;
    }

    @Override
    public double chanceWrong(int row, int label) {
      return label == Claim.ACCEPTED ? 1 - chances[row] : chances[row];
    }

    /** These make the two labels equally regrettable just at the threshold. */
    @Override
    public double regret(int label) {
      return label == Claim.ACCEPTED ? threshold : 1 - threshold;
    }
  }
}
