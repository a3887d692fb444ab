package dev.tufa.operators.cascade;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.primitives.Ints;
import dev.tufa.core.Fingerprint;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.audit.Lottery;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Learns guesses, freezes them and has them audited.
 *
 * <p>Guesses that are a little too often wrong can be mended only by asking, which on a large input
 * means tens of thousands of rows. So there an audit takes just four fifths of the risk that is
 * left, and one that turns hopeless gives way to new guesses. The attempts' risks add up to less
 * than the whole, and a saved audit's own risk says which attempt it is.
 */
public final class Cascade {
  private static final double SHARE = 0.8;

  /** The third attempt has less of the risk than this, and goes on to its end. */
  private static final double LAST_BELOW = 0.1;

  /** A large input's first lessons come from so many answered rows, and so many others. */
  private static final int SAMPLE = 8_000;

  private final Guesser guesser;
  private final List<Claim> claims;
  private final double risk;
  private final Fingerprint salt;
  private final Rounds rounds;

  /** The salt stands for the seed, the question and the input. */
  public Cascade(
      Guesser guesser, List<Claim> claims, double risk, Fingerprint salt, Rounds rounds) {
    this.guesser = guesser;
    this.claims = claims;
    this.risk = risk;
    this.salt = salt;
    this.rounds = rounds;
  }

  /**
   * The rows of a large input to learn from first, as if they were all of it, since their many
   * small batches are then quick. Empty for a small input.
   */
  public int[] sample(Oracle oracle) {
    if (!rounds.large()) {
      return new int[0];
    }
    Ledger ledger = Ledger.freeze(oracle.weights(), oracle.answers(), row -> 0);
    int[] answered = IntStream.range(0, ledger.size()).filter(ledger::settled).toArray();
    Fingerprint ticket = salt.then(Fingerprint.of("sample"));
    int[] rows =
        Ints.concat(
            Lottery.draw(answered, row -> 1, SAMPLE, ticket),
            Lottery.draw(ledger.unsettled(), ledger::weight, SAMPLE, ticket));
    Arrays.sort(rows);
    return rows;
  }

  /** As {@link Learning#run}. */
  public Audit learn(Oracle oracle, boolean audited) {
    double first = rounds.large() ? SHARE * risk : risk;
    return new Learning(oracle, guesser, claims, first, salt, rounds).run(audited);
  }

  /** Goes on with an audit, and returns the one that was proved. */
  public Audit prove(Audit frozen, Oracle oracle, Certification.Observer observer) {
    var certification = new Certification(oracle, guesser, salt, observer, rounds);
    Audit audit = frozen;
    while (hasSuccessor(audit) && !certification.runWhileHopeful(audit)) {
      double next = (1 - SHARE) * audit.risk();
      audit = new Learning(oracle, guesser, claims, next, salt, rounds).run(true);
      observer.save(audit);
    }
    certification.run(audit);
    checkState(audit.unproved().isEmpty(), "The observer gave the audit up");
    return audit;
  }

  private boolean hasSuccessor(Audit audit) {
    return audit.risk() > LAST_BELOW * risk && audit.risk() < (1 + SHARE) / 2 * risk;
  }
}
