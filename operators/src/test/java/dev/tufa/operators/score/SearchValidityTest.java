package dev.tufa.operators.score;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.Fingerprint;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The promise of a limited sort, where the ranking hides just too many of the best rows. */
@Tag("slow")
class SearchValidityTest {
  private static final int RUNS = 500;
  private static final int TEXTS = 1_000;
  private static final int LIMIT = 80;
  private static final int ALLOWED = 70;
  private static final double RISK = 0.05;

  enum Scenario {
    /** The hidden texts tie far above the rest, so the bar stays where the ranking left it. */
    STEADY_BAR,
    /** All scores differ, so that the bar rises and overtakes earlier draws. */
    RISING_BAR,
    /** An audit that drew texts, and not rows, would seldom meet the hidden ones. */
    REPEATED_TEXTS
  }

  @ParameterizedTest
  @EnumSource
  void thePromiseIsBrokenNoMoreOftenThanConfidenceAllows(Scenario scenario) {
    long broken = IntStream.range(0, RUNS).filter(seed -> breaks(scenario, seed, true)).count();

    assertThat(broken).isLessThanOrEqualTo((long) (RISK * RUNS));
  }

  @ParameterizedTest
  @EnumSource
  void withoutTheAuditItIsUsuallyBroken(Scenario scenario) {
    long broken = IntStream.range(0, RUNS).filter(seed -> breaks(scenario, seed, false)).count();

    assertThat(broken).isGreaterThan(RUNS / 2);
  }

  /** The ranking is by position. The first texts are good, and the last are as good or better. */
  private static boolean breaks(Scenario scenario, int seed, boolean audited) {
    var random = new SplittableRandom(seed);
    int repeats = scenario == Scenario.REPEATED_TEXTS ? 4 : 1;
    int firstHidden = TEXTS - (ALLOWED + 12) / repeats;
    long[] weights =
        IntStream.range(0, TEXTS).mapToLong(text -> text < firstHidden ? 1 : repeats).toArray();
    double spread = scenario == Scenario.RISING_BAR ? 0.15 : 0;
    double[] merits = new double[TEXTS];
    Arrays.setAll(
        merits,
        text ->
            (text >= firstHidden ? 0.8 : text < LIMIT ? 0.7 : 0.3) + spread * random.nextDouble());
    var board = new Leaderboard(weights, LIMIT);
    new Search(
            board,
            board::draw,
            (texts, later) -> Arrays.stream(texts).mapToDouble(text -> merits[text]).toArray(),
            Leaderboard::unknown,
            new Outranked(ALLOWED, 1 - RISK, audited),
            RISK,
            Fingerprint.of("seed " + seed))
        .run();
    double bar = board.bar();
    return Arrays.stream(board.unknown())
            .filter(text -> merits[text] > bar)
            .mapToLong(board::weight)
            .sum()
        > ALLOWED;
  }
}
