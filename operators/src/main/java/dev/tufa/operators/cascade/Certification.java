package dev.tufa.operators.cascade;

import com.google.common.primitives.Ints;
import dev.tufa.core.Fingerprint;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Claim;
import java.util.Arrays;
import java.util.function.Predicate;

/**
 * Carries out an audit until its claims are proved, which at worst is when every row is settled.
 * Between draws it asks about doubtful rows, where that is cheaper than auditing past their errors.
 */
public final class Certification {
  /** The fewest draws that are made at once. */
  public static final int SMALLEST_BATCH = 10;

  /** A batch may be this share of the rows settled so far, so that plans keep up with answers. */
  private static final double GROWTH = 0.15;

  /** Hears of an audit's course. */
  public interface Observer {
    /** Comes before each batch, with the fewest rows left to ask about and the likely number. */
    void expect(long least, long likely);

    /** Comes before any draws are asked about, so that a stopped audit can go on from here. */
    void save(Audit audit);

    /** Comes first of all, and may give the audit up with its claims unproved. */
    default boolean goesOn(long likely) {
      return true;
    }
  }

  private final Oracle oracle;
  private final Guesser guesser;
  private final Fingerprint salt;
  private final Observer observer;
  private final Rounds rounds;

  /** The salt stands for the seed, the question and the input. */
  public Certification(Oracle oracle, Guesser guesser, Fingerprint salt, Observer observer) {
    this(oracle, guesser, salt, observer, Rounds.FRUGAL);
  }

  Certification(
      Oracle oracle, Guesser guesser, Fingerprint salt, Observer observer, Rounds rounds) {
    this.rounds = rounds;
    this.oracle = oracle;
    this.guesser = guesser;
    this.salt = salt;
    this.observer = observer;
  }

  /** Goes on with an audit, whether new or saved. */
  public void run(Audit audit) {
    var unused = run(audit, plan -> true);
  }

  /** The same, but gives up, returning false, once the guesses need more mending than they took. */
  boolean runWhileHopeful(Audit audit) {
    return run(
        audit, plan -> plan.worthAsking() <= audit.ledger().size() - plan.doubtful().length());
  }

  private boolean run(Audit audit, Predicate<Plan> hopeful) {
    ask(audit, audit.pending(), 0);
    for (var claim = audit.unproved(); claim.isPresent(); claim = audit.unproved()) {
      Plan plan = Plan.cheapest(guesser.review(), guesses -> Plan.of(audit, guesses, true));
      if (!hopeful.test(plan) || !step(audit, claim.get(), plan)) {
        return false;
      }
    }
    return true;
  }

  private boolean step(Audit audit, Claim claim, Plan plan) {
    int unsettled = plan.doubtful().length();
    double least = leastDraws(audit, claim, unsettled);
    long likely = (long) Math.max(least, plan.cost());
    if (!observer.goesOn(likely)) {
      return false;
    }
    observer.expect((long) least, likely);
    double growth = Math.max(GROWTH, rounds.growth());
    int most = Math.max(4 * fewestDraws(), (int) (growth * (audit.ledger().size() - unsettled)));
    int[] doubtful = plan.doubtful().subArray(0, Math.min(plan.worthAsking(), most)).toArray();
    // Where rounds are dear, the doubtful rows go out with the draws, which may then include some.
    int[] beside = rounds.equals(Rounds.FRUGAL) ? new int[0] : doubtful;
    if (beside.length == 0) {
      ask(audit, doubtful, Math.max(0, likely - doubtful.length));
    }
    if (audit.shortfall(claim) > 0) {
      // Some rows are drawn even when the doubts call it hopeless, since doubts can be wrong.
      double wanted = plan.worthAsking() > most ? most / 8.0 : Math.min(enough(plan, least), most);
      audit.draw(claim, rounds.inWholeWaves(Math.max(fewestDraws(), (int) wanted)), salt);
      observer.save(audit);
      int[] rows = Arrays.stream(Ints.concat(audit.pending(), beside)).distinct().toArray();
      ask(
          audit,
          Arrays.copyOf(rows, Math.max(audit.pending().length, rounds.inWholeWaves(rows.length))),
          Math.max(0, likely - doubtful.length - audit.pending().length));
    }
    return true;
  }

  /** Where rounds are dear, a batch allows for the errors that are expected among its draws. */
  private double enough(Plan plan, double least) {
    return rounds.equals(Rounds.FRUGAL) ? least : Math.max(least, plan.cost() - plan.worthAsking());
  }

  private int fewestDraws() {
    return rounds.equals(Rounds.FRUGAL) ? SMALLEST_BATCH : rounds.smallest();
  }

  private void ask(Audit audit, int[] rows, long later) {
    oracle.ask(rows, later);
    audit.record(oracle.answers());
  }

  /** About how many draws an audit needs if none of them is wrong. */
  public static double leastDraws(Audit audit) {
    int unsettled = audit.ledger().unsettled().length;
    return audit.claims().stream()
        .filter(claim -> audit.shortfall(claim) > 0)
        .mapToDouble(claim -> leastDraws(audit, claim, unsettled))
        .sum();
  }

  /** About how many draws the claim needs if none of them is wrong. */
  private static double leastDraws(Audit audit, Claim claim, int unsettled) {
    double allowed = audit.ledger().allowance(claim) / audit.ledger().pool(claim);
    int open = unsettled + audit.ledger().unfetched();
    return -open * StrictMath.expm1(-audit.shortfall(claim) / allowed / open);
  }
}
