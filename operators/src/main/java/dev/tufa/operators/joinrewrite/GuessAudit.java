package dev.tufa.operators.joinrewrite;

import com.google.common.primitives.Longs;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.join.Verdicts;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/**
 * Proves the precision and the recall of a rewritten join.
 *
 * <p>The guesses are frozen, and the draws are put back, so they do not depend on what the store
 * holds. An answer then corrects its pair, which can only raise both figures. The promise is given
 * only if both bets are won, so if it is false, one bet that is fixed beforehand must be won
 * against the odds. That is why each may take the whole risk.
 *
 * <p>Recall over pairs takes draws in inverse proportion to the share of pairs that match. Whole
 * rows cannot do with fewer, since a few rows may hold all the missed pairs. They prove what an
 * ordinary join promises: that most rows with a match have all of theirs.
 */
final class GuessAudit {
  private final Inquiry inquiry;
  private final Verdicts verdicts;
  private final Fingerprint ticket;
  private final List<Bet> bets;

  /** The matches that were known before any draw, which are returned whatever their guess. */
  private final Set<Long> settled;

  /** The ticket must not have drawn from these guesses with other answers known. */
  GuessAudit(
      Inquiry inquiry, Verdicts verdicts, JoinCosts costs, boolean byPairs, Fingerprint ticket) {
    this.inquiry = inquiry;
    this.verdicts = verdicts;
    this.ticket = ticket;
    this.settled = Set.copyOf(Longs.asList(verdicts.matches()));
    double recall = costs.settings().get(Settings.RECALL);
    this.bets =
        List.of(
            precision(costs), byPairs ? recallOfPairs(recall, costs) : recallOfRows(recall, costs));
  }

  /** Says whether it proved both, without coming to expect that it would take more tokens. */
  boolean prove(double risk, double tokens) {
    for (int turn = 0; bets.stream().anyMatch(bet -> bet.needed(risk) > 0); turn++) {
      if (bets.stream().mapToDouble(bet -> bet.cost(bet.needed(risk))).sum() > tokens) {
        return false;
      }
      Bet bet = bets.get(turn % bets.size());
      if (bet.needed(risk) > 0) {
        bet.advance(bet.needed(risk));
      }
    }
    return true;
  }

  /** Says whether a few draws, which fit in so many tokens, met no more errors than are allowed. */
  boolean check(double tokens) {
    return bets.stream().mapToDouble(bet -> bet.cost(bet.checkSize())).sum() <= tokens
        && bets.stream().allMatch(Bet::passesCheck);
  }

  private Bet precision(JoinCosts costs) {
    LongSupplier accepted = inquiry.pairs(true, random("accepted"));
    return new Bet(
        1 - costs.settings().get(Settings.PRECISION),
        costs.lonePair(),
        1,
        count -> judgePairs(count, accepted));
  }

  /** In the terms of {@link Claim#ofFilter}. It meets the accepted pairs that precision meets. */
  private Bet recallOfPairs(double recall, JoinCosts costs) {
    double allowance = (1 - recall) * inquiry.weight(true);
    double allowed = allowance / (allowance + recall * inquiry.weight(false));
    LongSupplier accepted = inquiry.pairs(true, random("accepted"));
    SplittableRandom others = random("rejected");
    LongSupplier rejected = inquiry.pairs(false, others);
    LongSupplier draw = () -> (others.nextDouble() < allowed ? accepted : rejected).getAsLong();
    return new Bet(allowed, costs.lonePair(), 1, count -> judgePairs(count, draw));
  }

  private Bet recallOfRows(double recall, JoinCosts costs) {
    SplittableRandom random = random("rows");
    return new Bet(
        1 - recall,
        costs.allPairs() / inquiry.rows(),
        inquiry.matchedShare(),
        count -> inquiry.judgeRows(count, random).stream().map(this::judgeRow).toList());
  }

  private List<Bet.Finding> judgePairs(int count, LongSupplier draw) {
    long[] pairs = LongStream.generate(draw).limit(count).toArray();
    verdicts.ask(Arrays.stream(pairs), Inquiry.ERRAND);
    return Arrays.stream(pairs)
        .mapToObj(pair -> Bet.Finding.of(verdicts.confirmed(pair) == isReturned(pair)))
        .toList();
  }

  private Bet.Finding judgeRow(long[] matches) {
    return matches.length == 0
        ? Bet.Finding.NEITHER
        : Bet.Finding.of(Arrays.stream(matches).allMatch(this::isReturned));
  }

  private boolean isReturned(long pair) {
    return inquiry.accepts(pair) || settled.contains(pair);
  }

  private SplittableRandom random(String purpose) {
    return new SplittableRandom(ticket.then(Fingerprint.of(purpose)).high());
  }
}
