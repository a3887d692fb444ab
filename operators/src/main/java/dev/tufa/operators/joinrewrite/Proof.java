package dev.tufa.operators.joinrewrite;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.question.Answer;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.join.Taught;
import dev.tufa.operators.join.Verdicts;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** Takes one scheme through its trial and its audit. */
final class Proof {
  /** The store is read whole, since it knows a pair only by its fingerprint. */
  private static final int MOST_STORED = 1_000_000;

  /** A trial is skipped where giving all texts their keys costs less than so many trials. */
  private static final double PAIRS_OF_TRIALS = 100;

  /**
   * What came of it.
   *
   * @param audited whether it used up its part of the join's share
   * @param standing empty if the rewrite was dropped
   * @param byPairs whether the recall is about pairs, or else about rows
   */
  record Finding<I>(boolean audited, Optional<I> standing, boolean byPairs) {
    static <I> Finding<I> dropped(boolean audited) {
      return new Finding<>(audited, Optional.empty(), false);
    }
  }

  /** Names it by all that its outcome depends on. */
  final Fingerprint key;

  private final StatementContext context;
  private final Settings settings;
  private final Scheme scheme;
  private final JoinCosts costs;
  private final Verdicts verdicts;
  private final JoinInput.Kept kept;
  private final double risk;

  /** The fingerprint is that of the join, as the audit sees it. */
  Proof(
      StatementContext context,
      Scheme scheme,
      JoinCosts costs,
      Verdicts verdicts,
      JoinInput.Kept kept,
      Fingerprint join) {
    this.context = context;
    this.settings = context.settings();
    this.scheme = scheme;
    this.costs = costs;
    this.verdicts = verdicts;
    this.kept = kept;
    this.risk = JoinCosts.REWRITE_PART * costs.risk();
    Fingerprint targets =
        Fingerprint.of(
            scheme.description(),
            kept.name(),
            Double.toHexString(risk),
            Double.toHexString(settings.get(Settings.PRECISION)));
    this.key = verdicts.key("rewritten join", join.then(targets));
  }

  /**
   * The guesses are paid for only if the trial goes well.
   *
   * @param trial gives the share of the scheme's expected matches that seems to be there
   */
  <I extends Inquiry> Finding<I> run(DoubleSupplier trial, Supplier<I> guess) {
    Map<Fingerprint, Answer> stored =
        context
            .store()
            .findAll(verdicts.question().keyFor(context.llm().profile().id()), MOST_STORED);
    if (scheme.tokens() > PAIRS_OF_TRIALS * costs.lonePair()) {
      double share = trial.getAsDouble();
      if (share == 0 || costs.saving(scheme.outlook().times(share), scheme.tokens()) <= 0) {
        return Finding.dropped(false);
      }
    }
    I inquiry = guess.get();
    if (inquiry.weight(true) == 0) {
      return Finding.dropped(false);
    }
    JoinCosts.Outlook outlook = inquiry.outlook(costs.pairs());
    boolean audits = settings.get(Settings.MODE) == Mode.CERTIFIED;
    boolean byPairs = costs.drawsPairs(outlook);
    // Recall over pairs does not bound the rows that pass for unmatched, so those are asked about.
    boolean confirmsUnmatched = audits && byPairs && kept != JoinInput.Kept.NEITHER;
    double owed =
        costs.sweptPair()
            * (inquiry.pairsWithoutGuess() + (confirmsUnmatched ? inquiry.pairsOfUnmatched() : 0));
    if (costs.saving(outlook, owed) <= 0) {
      return Finding.dropped(false);
    }
    Fingerprint lessons = heedLessons(inquiry);
    inquiry.askWhereNoGuess();
    var audit =
        new GuessAudit(
            inquiry, verdicts, costs, byPairs, key.then(inquiry.fingerprint()).then(lessons));
    double tokens = costs.ordinary(outlook) - owed;
    if (!(audits ? audit.prove(risk, tokens) : audit.check(tokens))) {
      return Finding.dropped(audits);
    }
    inquiry.heed(stored);
    if (confirmsUnmatched) {
      inquiry.askUnmatched();
    }
    return new Finding<>(audits, Optional.of(inquiry), byPairs);
  }

  /** Tells the user what is promised of links that stand. */
  Attempt report(Finding<Links> finding, String rowsName) {
    if (finding.standing().isPresent()) {
      context.meter().sawPairs(costs.pairs());
      verdicts.warnOfFailures("the condition there is NULL");
      context
          .meter()
          .promise(
              new RewritePromise(
                  scheme.title(),
                  finding.byPairs() ? Optional.empty() : Optional.of(rowsName),
                  settings.get(Settings.MODE),
                  settings.get(Settings.RECALL),
                  settings.get(Settings.PRECISION),
                  settings.get(Settings.CONFIDENCE)));
    }
    return new Attempt(
        scheme.description(),
        finding.audited(),
        finding.standing(),
        verdicts.pairings().stream()
            .filter(pair -> pair.answer() instanceof Answer.Failed)
            .toList());
  }

  /**
   * Returns what stands for them: a person may teach what an audit drew, so they need new draws.
   */
  private Fingerprint heedLessons(Inquiry inquiry) {
    Map<Fingerprint, Answer> taught = context.store().allTaught(verdicts.question());
    inquiry.heed(taught);
    if (!taught.isEmpty() && costs.pairs() > Taught.MOST_PAIRS) {
      context
          .meter()
          .warn(
              "Among more than %s, a pair taught as a match counts only if the rewritten join reaches it. Narrow the input with an ordinary condition."
                  .formatted(Figures.count(Taught.MOST_PAIRS, "pair")));
    }
    return Fingerprint.of(
        taught.entrySet().stream()
            .map(each -> each.getKey() + " " + each.getValue().equals(Answer.YES))
            .sorted()
            .toList());
  }
}
