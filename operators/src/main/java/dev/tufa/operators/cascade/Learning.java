package dev.tufa.operators.cascade;

import static dev.tufa.cost.Cascades.LEAST_ANSWERS;

import com.google.common.primitives.Ints;
import dev.tufa.core.Fingerprint;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.audit.Lottery;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Asks about the rows that teach the guesser most, until more of that would cost more than it saves
 * in the audit, and then freezes the guesses. None of these answers is evidence.
 */
final class Learning {

  private static final int FIRST_RANDOM = 30;

  /** One row in so many is chosen at random, to find mistakes that the guesser is sure of. */
  private static final int RANDOM_EVERY = 8;

  /** So many doubtful rows in a row that were guessed right show that little is left to learn. */
  private static final int DRY_SPELL = 250;

  /** With no audit to catch a hopeful plan, so many in a row must see little left to ask. */
  private static final int UNAUDITED_PLANS = 6;

  /** How far down the doubtful rows to look, for each one wanted, for rows that are not alike. */
  private static final int SEARCH_DEPTH = 100;

  private final Oracle oracle;
  private final Guesser guesser;
  private final List<Claim> claims;
  private final double risk;
  private final Fingerprint salt;
  private final Rounds rounds;

  /** The salt stands for the seed, the question and the input. */
  Learning(
      Oracle oracle,
      Guesser guesser,
      List<Claim> claims,
      double risk,
      Fingerprint salt,
      Rounds rounds) {
    this.rounds = rounds;
    this.risk = risk;
    this.oracle = oracle;
    this.guesser = guesser;
    this.claims = claims;
    this.salt = salt;
  }

  /**
   * Returns an audit of the frozen guesses, with no evidence yet.
   *
   * @param audited whether it will be carried out; if not, the guesses aim at its claims unaided
   */
  Audit run(boolean audited) {
    Ledger start = Ledger.freeze(oracle.weights(), oracle.answers(), row -> 0);
    if (answered(start) < FIRST_RANDOM) {
      long firstForecast = LEAST_ANSWERS + start.size() / 5L;
      int count = Math.max(FIRST_RANDOM, rounds.smallest() / 2);
      try (var unused = guesser.warm()) {
        oracle.ask(random(start, start.unsettled(), count), firstForecast);
      }
    }
    int rightInARow = 0;
    int contentPlans = 0;
    while (true) {
      Plan plan = advisedPlan(audited);
      Ledger ledger = plan.audit().ledger();
      int size = rounds.batch(answered(ledger));
      contentPlans = isContent(plan, size) ? contentPlans + 1 : 0;
      boolean learnt =
          contentPlans >= (audited || rounds.large() ? 1 : UNAUDITED_PLANS)
              || rightInARow >= DRY_SPELL;
      if (plan.doubtful().isEmpty() || (learnt && answered(ledger) >= LEAST_ANSWERS)) {
        return plan.audit();
      }
      // Stored answers can make the batch far larger than what is left to do.
      int[] batch =
          rounds.large()
              ? spread(plan, size)
              : choose(
                  plan,
                  rounds.inWholeWaves(
                      Math.min(size, Math.max(rounds.smallest(), 2 * plan.worthAsking()))));
      oracle.ask(batch, Math.max(0, (long) plan.cost() - batch.length));
      int[] answers = oracle.answers();
      boolean allRight = Arrays.stream(batch).allMatch(row -> answers[row] == ledger.label(row));
      rightInARow = allRight ? rightInARow + batch.length : 0;
    }
  }

  private boolean isContent(Plan plan, int size) {
    if (rounds.large()) {
      // Among many rows, asking mends next to nothing, so a long audit is the sign of poor guesses.
      return plan.worthAsking() <= size / 3
          && plan.cost() <= size + 2 * Certification.leastDraws(plan.audit());
    }
    // Larger batches are no reason to settle for worse guesses.
    return plan.worthAsking() <= Rounds.FRUGAL.batch(answered(plan.audit().ledger())) / 3;
  }

  private Plan advisedPlan(boolean audited) {
    Plan plan = plan(audited);
    int answered = answered(plan.audit().ledger());
    while (answered >= LEAST_ANSWERS
        && guesser.consult(
            new Guesser.Forecast(answered, plan.doubtful(), plan.worthAsking(), plan.cost()))) {
      plan = plan(audited);
    }
    return plan;
  }

  private Plan plan(boolean audited) {
    List<Guesser.Guesses> ways = guesser.learn();
    int[] answers = oracle.answers();
    return Plan.cheapest(
        ways,
        guesses -> {
          Ledger ledger = Ledger.freeze(oracle.weights(), answers, guesses::label, guesses.rest());
          return Plan.of(new Audit(claims, ledger, risk), guesses, audited);
        });
  }

  private int[] choose(Plan plan, int size) {
    int[] doubtful = plan.doubtful().toArray();
    int atRandom = size / RANDOM_EVERY;
    List<Integer> unlike = new ArrayList<>();
    int depth = Math.min(doubtful.length, size * SEARCH_DEPTH);
    for (int i = 0; i < depth && unlike.size() < size - atRandom; i++) {
      int row = doubtful[i];
      if (unlike.stream().noneMatch(taken -> guesser.alike(taken, row))) {
        unlike.add(row);
      }
    }
    int[] random = random(plan.audit().ledger(), doubtful, atRandom);
    return Arrays.stream(Ints.concat(Ints.toArray(unlike), random)).distinct().toArray();
  }

  /** Near copies have nearly the same doubt, so striding over the doubtful rows passes them by. */
  private int[] spread(Plan plan, int size) {
    int[] doubtful = plan.doubtful().toArray();
    int atRandom = size / RANDOM_EVERY;
    int depth = Math.max(plan.worthAsking(), doubtful.length / SEARCH_DEPTH);
    int stride = Math.max(1, depth / size);
    IntStream spread =
        IntStream.iterate(0, i -> i < doubtful.length, i -> i + stride)
            .limit(size - atRandom)
            .map(i -> doubtful[i]);
    int[] random = random(plan.audit().ledger(), doubtful, atRandom);
    return IntStream.concat(spread, Arrays.stream(random)).distinct().toArray();
  }

  private int[] random(Ledger ledger, int[] rows, int count) {
    Fingerprint ticket = salt.then(ledger.fingerprint()).then(Fingerprint.of("learning"));
    return Lottery.draw(rows, ledger::weight, count, ticket);
  }

  private static int answered(Ledger ledger) {
    return ledger.size() - ledger.unsettled().length;
  }
}
