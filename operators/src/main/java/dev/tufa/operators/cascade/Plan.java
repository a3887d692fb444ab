package dev.tufa.operators.cascade;

import com.google.common.primitives.ImmutableIntArray;
import dev.tufa.cost.Audits;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.audit.Lottery;
import dev.tufa.operators.audit.Rest;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * The cheapest way forward if the guesser's doubts are right: ask about the most doubtful rows, and
 * audit the rest. A wrong plan costs judgments and nothing else.
 *
 * @param doubtful the unsettled rows, most doubtful first
 * @param worthAsking how many of them are cheaper to ask about than to audit past
 * @param cost those rows and the draws that are likely to be needed after them
 */
record Plan(Audit audit, ImmutableIntArray doubtful, int worthAsking, double cost) {

  /** Tries every stopping point among the doubtful rows, more coarsely as they go on. */
  static Plan of(Audit audit, Guesser.Guesses guesses, boolean audited) {
    Ledger ledger = audit.ledger();
    int[] unsettled = ledger.unsettled();
    int[] doubtful = Lottery.ascending(unsettled, row -> 1 / doubt(ledger, guesses, row));
    List<Standing> standings =
        audit.claims().stream()
            .map(claim -> new Standing(audit, claim, guesses, unsettled))
            .toList();
    int best = doubtful.length;
    int open = doubtful.length + ledger.unfetched();
    double leastCost = open;
    for (int asked = 0; asked < Math.min(leastCost, doubtful.length); ) {
      double draws = 0;
      for (Standing standing : standings) {
        draws += audited ? standing.draws() : standing.withinAim() ? 0 : Double.POSITIVE_INFINITY;
      }
      double cost = asked + Audits.among(open - asked, draws);
      if (cost < leastCost) {
        best = asked;
        leastCost = cost;
      }
      for (int end = Math.min(doubtful.length, asked + 1 + asked / 50); asked < end; asked++) {
        for (Standing standing : standings) {
          standing.ask(doubtful[asked]);
        }
      }
    }
    return new Plan(audit, ImmutableIntArray.copyOf(doubtful), best, leastCost);
  }

  /** The cheapest of the plans for several ways of guessing; the first of them in a tie. */
  static Plan cheapest(List<Guesser.Guesses> ways, Function<Guesser.Guesses, Plan> planner) {
    return ways.parallelStream()
        .map(planner)
        .min(Comparator.comparingDouble(Plan::cost))
        .orElseThrow();
  }

  private static double doubt(Ledger ledger, Guesser.Guesses guesses, int row) {
    int label = ledger.label(row);
    return ledger.weight(row) * guesses.chanceWrong(row, label) * guesses.regret(label);
  }

  /** How a claim is expected to stand as doubtful rows are asked about. */
  private static final class Standing {
    private final Ledger ledger;
    private final Claim claim;
    private final Guesser.Guesses guesses;
    private final double shortfall;
    private double pool;
    private double allowance;
    private double wrong;

    Standing(Audit audit, Claim claim, Guesser.Guesses guesses, int[] unsettled) {
      this.ledger = audit.ledger();
      this.claim = claim;
      this.guesses = guesses;
      this.shortfall = audit.shortfall(claim);
      this.pool = ledger.pool(claim);
      this.allowance = ledger.allowance(claim);
      for (int row : unsettled) {
        wrong += ledger.harm(claim, row) * guesses.chanceWrong(row, ledger.label(row));
      }
      double[] unfetched = ledger.rest().map(Rest::wrongByLabel).orElse(new double[0]);
      for (int label = 0; label < unfetched.length; label++) {
        wrong += claim.harm().applyAsDouble(label) * unfetched[label];
      }
    }

    void ask(int row) {
      int label = ledger.label(row);
      double chance = guesses.chanceWrong(row, label);
      double creditIfWrong = claim.credit().applyAsDouble(guesses.alternative(row, label));
      allowance +=
          ledger.weight(row) * chance * (creditIfWrong - claim.credit().applyAsDouble(label));
      pool -= ledger.harm(claim, row);
      wrong -= ledger.harm(claim, row) * chance;
    }

    boolean withinAim() {
      return Audits.withinAim(pool, wrong, allowance);
    }

    double draws() {
      return Audits.draws(shortfall, pool, wrong, allowance);
    }
  }
}
