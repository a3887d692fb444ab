package dev.tufa.operators.classify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.Fingerprint;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.cascade.Certification;
import dev.tufa.operators.cascade.Guesser;
import dev.tufa.operators.cascade.Oracle;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** CLASSIFY's promise, on guesses that are sure of themselves and wrong just too often. */
@Tag("slow")
class AccuracyValidityTest {
  private static final int RUNS = 500;
  private static final int TEXTS = 700;
  private static final int CLASSES = 12;
  private static final double RISK = 0.05;
  private static final Accuracy PROMISE = new Accuracy(0.8, 1 - RISK, true);

  enum Scenario {
    SCATTERED_ERRORS,
    /** An audit that drew texts, and not rows, would seldom meet these errors. */
    ERRORS_IN_REPEATED_TEXTS,
    /** The LLM gives a class that is never guessed, as it does by failing. */
    UNGUESSED_CLASS
  }

  @ParameterizedTest
  @EnumSource
  void thePromiseIsBrokenNoMoreOftenThanConfidenceAllows(Scenario scenario) {
    long broken =
        IntStream.range(0, RUNS).filter(seed -> new World(scenario, seed).breaks(true)).count();

    assertThat(broken).isLessThanOrEqualTo((long) (RISK * RUNS));
  }

  @ParameterizedTest
  @EnumSource
  void withoutTheAuditItIsBrokenEveryTime(Scenario scenario) {
    assertThat(IntStream.range(0, RUNS)).allMatch(seed -> new World(scenario, seed).breaks(false));
  }

  private static final class World
      implements Oracle, Guesser, Guesser.Guesses, Certification.Observer {
    private final int[] guesses;
    private final int[] truth;
    private final long[] weights = new long[TEXTS];
    private final int[] answers = new int[TEXTS];
    private final int seed;

    World(Scenario scenario, int seed) {
      var random = new SplittableRandom(seed);
      this.seed = seed;
      this.guesses = random.ints(TEXTS, 0, CLASSES).toArray();
      this.truth = guesses.clone();
      Arrays.fill(answers, Ledger.UNKNOWN);
      boolean repeats = scenario == Scenario.ERRORS_IN_REPEATED_TEXTS;
      Arrays.setAll(weights, text -> repeats && text % 4 == 0 ? 2 + random.nextInt(5) : 1);
      // Short enough of the target that the errors which a brief audit mends do not save it.
      double wrong = (1 - PROMISE.share() + 0.01) * Arrays.stream(weights).sum();
      for (int text = 0; wrong > 0; text += 4) {
        truth[text] =
            scenario == Scenario.UNGUESSED_CLASS ? CLASSES : alternative(text, guesses[text]);
        wrong -= weights[text];
      }
    }

    boolean breaks(boolean audited) {
      Ledger ledger = Ledger.freeze(weights, answers, this::label);
      if (audited) {
        new Certification(this, this, Fingerprint.of("seed " + seed), this)
            .run(new Audit(PROMISE.claims(), ledger, RISK));
      }
      long right =
          IntStream.range(0, TEXTS)
              .filter(text -> ledger.label(text) == truth[text])
              .mapToLong(ledger::weight)
              .sum();
      return right < PROMISE.share() * Arrays.stream(weights).sum();
    }

    @Override
    public long[] weights() {
      return weights;
    }

    @Override
    public int[] answers() {
      return answers.clone();
    }

    @Override
    public void ask(int[] rows, long later) {
      Arrays.stream(rows).forEach(row -> answers[row] = truth[row]);
    }

    @Override
    public List<Guesses> learn() {
      return List.of(this);
    }

    @Override
    public boolean alike(int row, int other) {
      return false;
    }

    @Override
    public int label(int row) {
      return guesses[row];
    }

    @Override
    public int alternative(int row, int label) {
      return (label + 1) % CLASSES;
    }

    @Override
    public double chanceWrong(int row, int label) {
      return 1e-6;
    }

    @Override
    public double regret(int label) {
      return 1;
    }

    @Override
    public void expect(long least, long likely) {}

    @Override
    public void save(Audit audit) {}
  }
}
