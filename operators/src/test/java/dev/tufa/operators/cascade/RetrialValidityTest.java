package dev.tufa.operators.cascade;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import dev.tufa.core.Fingerprint;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A large input's guesses may be frozen anew, and each audit is one more chance to be fooled. Here
 * every set of guesses is just too often wrong, and doubts itself after a while so as to get
 * another.
 */
@Tag("slow")
class RetrialValidityTest {
  private static final int RUNS = 100;
  private static final int ROWS = 20_000;
  private static final double ACCURACY = 0.8;
  private static final double RISK = 0.2;
  private static final List<Claim> CLAIMS = Claim.ofAccuracy(ACCURACY);

  @Test
  void theAttemptsTogetherKeepWithinTheRisk() {
    List<World> worlds = IntStream.range(0, RUNS).mapToObj(World::new).toList();

    long broken = worlds.stream().filter(World::breaks).count();

    assertThat(broken).isLessThanOrEqualTo((long) (RISK * RUNS));
    assertThat(worlds)
        .anyMatch(world -> world.risks.size() == 3)
        .allMatch(world -> world.risks.size() <= 3)
        .allMatch(world -> world.risks.stream().mapToDouble(risk -> risk).sum() <= RISK);
  }

  /** Every guess is 0. */
  private static final class World
      implements Oracle, Guesser, Guesser.Guesses, Certification.Observer {
    final Set<Double> risks = new HashSet<>();
    private final int[] truth = new int[ROWS];
    private final int[] answers = new int[ROWS];
    private final int seed;
    private int plans;

    World(int seed) {
      this.seed = seed;
      Arrays.fill(answers, Ledger.UNKNOWN);
      Arrays.fill(truth, 0, (int) ((1.01 - ACCURACY) * ROWS), 1);
      Collections.shuffle(Ints.asList(truth), new Random(seed));
    }

    boolean breaks() {
      var rounds = new Rounds(100, 0.6, ROWS, 1, true);
      var cascade = new Cascade(this, CLAIMS, RISK, Fingerprint.of("seed " + seed), rounds);
      Ledger result = cascade.prove(cascade.learn(this, true), this, this).ledger();
      return IntStream.range(0, ROWS).filter(row -> result.label(row) == truth[row]).count()
          < ACCURACY * ROWS;
    }

    @Override
    public long[] weights() {
      return LongStream.generate(() -> 1).limit(ROWS).toArray();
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
      plans++;
      return List.of(this);
    }

    @Override
    public boolean alike(int row, int other) {
      return false;
    }

    @Override
    public int label(int row) {
      return 0;
    }

    @Override
    public int alternative(int row, int label) {
      return 1;
    }

    @Override
    public double chanceWrong(int row, int label) {
      return plans % 5 == 0 && plans <= 15 ? 0.9 : 1e-6;
    }

    @Override
    public double regret(int label) {
      return 1;
    }

    @Override
    public void expect(long least, long likely) {}

    @Override
    public void save(Audit audit) {
      risks.add(audit.risk());
    }
  }
}
