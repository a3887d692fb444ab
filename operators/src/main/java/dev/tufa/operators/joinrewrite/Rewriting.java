package dev.tufa.operators.joinrewrite;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.question.Answer;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.join.Space;
import dev.tufa.operators.join.Taught;
import dev.tufa.operators.join.Verdicts;
import dev.tufa.operators.stage.SavedStage;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Takes one scheme through its trial and its audit, or picks the outcome up from the store. */
final class Rewriting {
  /** The store is read whole, since it knows a pair only by its fingerprint. */
  private static final int MOST_STORED = 1_000_000;

  /** A trial is skipped where giving all texts their keys costs less than so many trials. */
  private static final double PAIRS_OF_TRIALS = 100;

  private record Outcome(boolean audited, Optional<Result> result) {
    static final Outcome DROPPED = new Outcome(false, Optional.empty());

    void write(DataOutput out) throws IOException {
      out.writeBoolean(audited);
      out.writeBoolean(result.isPresent());
      if (result.isPresent()) {
        result.get().write(out);
      }
    }

    static Outcome read(DataInput in) throws IOException {
      return new Outcome(
          in.readBoolean(), in.readBoolean() ? Optional.of(Result.read(in)) : Optional.empty());
    }
  }

  private final StatementContext context;
  private final Settings settings;
  private final Asker asker;
  private final Subject join;
  private final Scheme scheme;
  private final JoinCosts costs;
  private final Verdicts verdicts;
  private final double risk;
  private final Fingerprint key;

  Rewriting(StatementContext context, Asker asker, Subject join, Scheme scheme, JoinCosts costs) {
    this.context = context;
    this.settings = context.settings();
    this.asker = asker;
    this.join = join;
    this.scheme = scheme;
    this.costs = costs;
    this.verdicts = join.verdicts(context, asker);
    this.risk = JoinCosts.REWRITE_PART * costs.risk();
    Fingerprint targets =
        Fingerprint.of(
            scheme.description(),
            join.kept().name(),
            Double.toHexString(risk),
            Double.toHexString(settings.get(Settings.PRECISION)));
    this.key = verdicts.key("rewritten join", join.audited().fingerprint().then(targets));
  }

  /** Empty if nothing is stored, and nothing may be asked. */
  Optional<Attempt> run(boolean mayAsk) {
    SavedStage stage = verdicts.stage(key);
    Optional<Outcome> outcome = stage.find(Outcome::read);
    if (outcome.isEmpty() && mayAsk) {
      outcome = Optional.of(attempt());
      // After a failure the next run must ask again.
      if (verdicts.failures().length == 0) {
        stage.save(outcome.get()::write);
      }
    }
    return outcome.map(this::report);
  }

  private Outcome attempt() {
    Space space = join.audited();
    Map<Fingerprint, Answer> stored =
        context.store().findAll(join.question().keyFor(context.llm().profile().id()), MOST_STORED);
    if (scheme.tokens() > PAIRS_OF_TRIALS * costs.lonePair()) {
      double share = Trial.run(scheme, space, verdicts, settings, key);
      if (share == 0 || costs.saving(scheme.outlook().times(share), scheme.tokens()) <= 0) {
        return Outcome.DROPPED;
      }
    }
    var guesses = new Guesses(space, scheme.keys(join.before(), join.after()));
    if (guesses.weight(true) == 0) {
      return Outcome.DROPPED;
    }
    var inquiry = new Inquiry(context, asker, guesses, verdicts);
    JoinCosts.Outlook outlook = guesses.outlook();
    boolean audits = settings.get(Settings.MODE) == Mode.CERTIFIED;
    boolean byPairs = costs.drawsPairs(outlook);
    // Recall over pairs does not bound the rows that pass for unmatched, so those are asked about.
    boolean confirmsUnmatched = audits && byPairs && join.kept() != JoinInput.Kept.NEITHER;
    double owed =
        costs.sweptPair()
            * (inquiry.pairsWithoutGuess()
                + (confirmsUnmatched ? space.pairsOf(inquiry.unmatchedByGuess()) : 0));
    if (costs.saving(outlook, owed) <= 0) {
      return Outcome.DROPPED;
    }
    Fingerprint lessons = heedLessons(inquiry);
    inquiry.askWhereNoGuess();
    var audit =
        new GuessAudit(inquiry, costs, byPairs, key.then(guesses.keys.fingerprint()).then(lessons));
    double tokens = costs.ordinary(outlook) - owed;
    if (!(audits ? audit.prove(risk, tokens) : audit.check(tokens))) {
      return new Outcome(audits, Optional.empty());
    }
    inquiry.heed(stored);
    if (confirmsUnmatched) {
      inquiry.askRows(inquiry.unmatchedByGuess());
    }
    return new Outcome(audits, Optional.of(Result.of(guesses.keys, verdicts, byPairs)));
  }

  /**
   * Returns what stands for them: a person may teach what an audit drew, so they need new draws.
   */
  private Fingerprint heedLessons(Inquiry inquiry) {
    Map<Fingerprint, Answer> taught = context.store().allTaught(join.question());
    inquiry.heed(taught);
    if (!taught.isEmpty() && join.audited().size() > Taught.MOST_PAIRS) {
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

  private Attempt report(Outcome outcome) {
    outcome
        .result()
        .ifPresent(
            result -> {
              context.meter().sawPairs(join.audited().size());
              verdicts.warnOfFailures("the condition there is NULL");
              Optional<String> rows =
                  result.byPairs ? Optional.empty() : Optional.of(join.audited().rowsName());
              context
                  .meter()
                  .promise(
                      new RewritePromise(
                          scheme.title(),
                          rows,
                          settings.get(Settings.MODE),
                          settings.get(Settings.RECALL),
                          settings.get(Settings.PRECISION),
                          settings.get(Settings.CONFIDENCE)));
            });
    return new Attempt(
        scheme.description(),
        outcome.audited(),
        outcome.result().map(result -> result.links(join.before(), join.after())),
        verdicts.pairings().stream()
            .filter(pair -> pair.answer() instanceof Answer.Failed)
            .toList());
  }
}
