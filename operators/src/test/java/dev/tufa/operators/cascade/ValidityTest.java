package dev.tufa.operators.cascade;

import static dev.tufa.operators.audit.Claim.ACCEPTED;
import static dev.tufa.operators.audit.Claim.REJECTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The promise where it is hardest to keep: the guesses are sure of themselves, so that no doubt
 * leads to their errors, and they are wrong just too often.
 */
@Tag("slow")
class ValidityTest {
  private static final int RUNS = 500;
  private static final int ROWS = 1_200;
  private static final double TARGET = 0.8;
  private static final double RISK = 0.05;
  private static final List<Claim> CLAIMS = Claim.ofFilter(TARGET, TARGET);

  enum Scenario {
    MISSES,
    FALSE_ALARMS,
    /** An audit that drew texts, and not rows, would seldom meet these errors. */
    MISSES_IN_REPEATED_TEXTS,
    FALSE_ALARMS_IN_REPEATED_TEXTS,
    /** The audit is read back from its saved bytes again and again. */
    MISSES_WITH_OUTAGES,
    /** Rows that doubt chose are all right, and would look like good evidence. */
    MISSES_WITH_MISLEADING_DOUBTS
  }

  @ParameterizedTest
  @EnumSource
  void thePromiseIsBrokenNoMoreOftenThanConfidenceAllows(Scenario scenario) {
    long broken = IntStream.range(0, RUNS).filter(seed -> breaks(scenario, seed, true)).count();

    assertThat(broken).isLessThanOrEqualTo((long) (RISK * RUNS));
  }

  @ParameterizedTest
  @EnumSource
  void withoutTheAuditItIsBrokenEveryTime(Scenario scenario) {
    assertThat(IntStream.range(0, RUNS)).allMatch(seed -> breaks(scenario, seed, false));
  }

  @Test
  void goodGuessesAreProvedWithFewDraws() {
    World world = new World(Scenario.MISSES, 1);
    System.arraycopy(world.guesses, 0, world.truth, 0, ROWS);
    assertThat(world.certify().ledger().unsettled()).hasSizeBetween(ROWS - 100, ROWS - 30);
  }

  private static boolean breaks(Scenario scenario, int seed, boolean audited) {
    World world = new World(scenario, seed);
    Ledger result = (audited ? world.certify() : world.freeze()).ledger();
    return world.quality(result::label) < TARGET;
  }

  /** The truth, the guesses and the store of one run. */
  private static final class World implements Oracle, Guesser, Certification.Observer {
    final int[] truth = new int[ROWS];
    final int[] guesses = new int[ROWS];
    private final long[] weights = new long[ROWS];
    private final int[] answers = new int[ROWS];
    private final Scenario scenario;
    private final int seed;
    private final Random random;
    private byte[] saved = {};

    World(Scenario scenario, int seed) {
      this.scenario = scenario;
      this.seed = seed;
      this.random = new Random(new SplittableRandom(seed).nextLong());
      Arrays.fill(answers, Ledger.UNKNOWN);
      Arrays.setAll(guesses, row -> random.nextBoolean() ? ACCEPTED : REJECTED);
      System.arraycopy(guesses, 0, truth, 0, ROWS);
      boolean repeats = scenario.name().contains("REPEATED");
      Arrays.setAll(weights, row -> repeats && row < ROWS / 3 ? 1 + random.nextInt(9) : 1);
      int victim = scenario.name().startsWith("MISSES") ? REJECTED : ACCEPTED;
      // Short enough of the target that the errors which an audit happens to mend do not save it.
      for (int row = 0; quality(each -> guesses[each]) > TARGET - 0.01; ) {
        for (int end = row + 8; row < end; row++) {
          truth[row] = guesses[row] == victim ? 1 - victim : truth[row];
        }
      }
    }

    /** The lesser of recall and precision, counted in the table's rows. */
    double quality(IntUnaryOperator labels) {
      double right = 0;
      double returned = 0;
      double wanted = 0;
      for (int row = 0; row < ROWS; row++) {
        returned += labels.applyAsInt(row) == ACCEPTED ? weights[row] : 0;
        wanted += truth[row] == ACCEPTED ? weights[row] : 0;
        right += labels.applyAsInt(row) == ACCEPTED && truth[row] == ACCEPTED ? weights[row] : 0;
      }
      return right / Math.max(returned, wanted);
    }

    Audit freeze() {
      return new Audit(CLAIMS, Ledger.freeze(weights, answers, row -> guesses[row]), RISK);
    }

    Audit certify() {
      var certification = new Certification(this, this, Fingerprint.of("seed " + seed), this);
      Audit audit = freeze();
      save(audit);
      while (true) {
        try {
          certification.run(audit);
          return audit;
        } catch (TufaException outage) {
          audit = restore();
        }
      }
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
      for (int row : rows) {
        // The worst time for an outage is just before bad news.
        boolean badNews = answers[row] == Ledger.UNKNOWN && truth[row] != guesses[row];
        answers[row] = truth[row];
        if (scenario == Scenario.MISSES_WITH_OUTAGES && badNews && random.nextBoolean()) {
          throw new TufaException(ErrorCode.MODEL_UNAVAILABLE, "Down.");
        }
      }
    }

    @Override
    public List<Guesses> learn() {
      return List.of(
          new Guesses() {
            @Override
            public int label(int row) {
              return guesses[row];
            }

            @Override
            public int alternative(int row, int label) {
              return 1 - label;
            }

            @Override
            public double chanceWrong(int row, int label) {
              boolean decoy = truth[row] == label && row % 4 == 0;
              return scenario == Scenario.MISSES_WITH_MISLEADING_DOUBTS && decoy ? 0.9 : 1e-6;
            }

            @Override
            public double regret(int label) {
              return 1;
            }
          });
    }

    @Override
    public boolean alike(int row, int other) {
      return false;
    }

    @Override
    public void expect(long least, long likely) {}

    @Override
    public void save(Audit audit) {
      ByteArrayDataOutput out = ByteStreams.newDataOutput();
      assertThatCode(() -> audit.write(out)).doesNotThrowAnyException();
      saved = out.toByteArray();
    }

    private Audit restore() {
      try {
        return Audit.read(ByteStreams.newDataInput(saved), CLAIMS, weights, Optional.empty());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
