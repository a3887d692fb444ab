package dev.tufa.operators.filter;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.meter.Tier;
import dev.tufa.core.question.Answer;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Audits;
import dev.tufa.cost.Cascades;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.condition.Conditions;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.condition.Part;
import dev.tufa.operators.learning.EmbedderChoice;
import dev.tufa.operators.stage.Checkpoints;
import dev.tufa.operators.stage.StageKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Decides which rows pass one condition: by asking about them all, or through the cascade. */
public final class FilterStage {
  private final StatementContext context;
  private final Settings settings;
  private final Asker asker;
  private final Condition condition;
  private final DistinctRows input;
  private final List<Claim> claims;
  private final double risk;
  private final Judge judge;
  private final int[] rows;

  /**
   * Looks up the stored answers, and asks nothing yet.
   *
   * @param claims what the result promises
   * @param share this stage's part of the chance that the statement may break its promise
   */
  public FilterStage(
      StatementContext context,
      Asker asker,
      Condition condition,
      DistinctRows input,
      List<Claim> claims,
      double share) {
    this.claims = claims;
    this.context = context;
    this.settings = context.settings();
    this.asker = asker;
    this.condition = condition;
    this.input = input;
    this.risk = Audits.risk(settings, share);
    this.judge = new Judge(condition, input, asker);
    this.rows = judge.rows();
  }

  /** An answer for each row of the input, which passes if that is YES. */
  public List<Answer> run() {
    context.meter().sawTexts(judge.countTexts(rows));
    Optional<Ledger> guessed =
        settings.get(Settings.MODE) == Mode.EXACT ? Optional.empty() : cascade();
    if (guessed.isEmpty()) {
      askAll();
    }
    judge.parts().forEach(part -> asker.warnOfFailures(part.sheet()));
    Answer[] answers = new Answer[input.size()];
    int[] guesses = guessed.map(Ledger::unsettled).orElse(new int[0]);
    for (int row : guesses) {
      answers[rows[row]] = Answer.of(guessed.orElseThrow().label(row) == Claim.ACCEPTED);
    }
    Arrays.setAll(answers, row -> answers[row] == null ? judge.answer(row) : answers[row]);
    context.meter().promise(guesses.length == 0 ? Promise.EXACT : promise(settings));
    return List.of(answers);
  }

  private void askAll() {
    int[] open = judge.unsettled(rows);
    countReused(open);
    String cheaperWay = "Setting mode=certified or mode=fast asks about fewer texts.";
    judge.settleAll(cascadePays(open) ? new Errand(Errand.PLAIN.task(), cheaperWay) : Errand.PLAIN);
  }

  /** The cascade's result, or empty where asking about every row is about as cheap. */
  private Optional<Ledger> cascade() {
    var cascade =
        new FilterCascade(guessing(), asker, condition, judge, input, claims, risk, key());
    Optional<Checkpoints.Checkpoint> saved = cascade.saved();
    if (saved.isPresent() && saved.get().finished()) {
      countReused(judge.unsettled(rows));
      return Optional.of(conclude(saved.get().audit().ledger(), cascade));
    }
    int[] open = judge.unsettled(rows);
    if (!cascadePays(open)) {
      return Optional.empty();
    }
    countReused(open);
    Audit audit = cascade.finish(saved.map(cascade::resume).orElseGet(cascade::learn));
    return Optional.of(conclude(audit.ledger(), cascade));
  }

  private StatementContext guessing() {
    List<String> most =
        judge.parts().stream()
            .map(Part::texts)
            .max(Comparator.comparingInt(List::size))
            .orElse(List.of());
    return EmbedderChoice.forGuessing(context, most);
  }

  /** Gives each tier its due. */
  private Ledger conclude(Ledger ledger, FilterCascade cascade) {
    // Failures of an earlier run were not stored. Answering them now cannot hurt the promise.
    judge.settle(asked(ledger), Judge.Beliefs.SELECTIVITY, Errand.PLAIN);
    BitSet bySmall = cascade.guessedBySmall();

    for (int row = 0; row < rows.length; row++) {
      Tier guesser = bySmall.get(row) ? Tier.SMALL_MODEL : Tier.EMBEDDING;
      Tier tier = ledger.settled(row) ? Tier.LLM : guesser;
      context.meter().decided(tier, ledger.weight(row));
      if (tier == Tier.SMALL_MODEL && condition instanceof Condition.Means means) {
        String text = requireNonNull(input.text(means.column(), rows[row]));
        asker.guessedBySmall(means.question(), Fingerprint.of(text));
      }
    }
    return ledger;
  }

  private int[] asked(Ledger ledger) {
    return IntStream.range(0, rows.length).filter(ledger::settled).map(row -> rows[row]).toArray();
  }

  private boolean cascadePays(int[] open) {
    return !input.holdsImages()
        && Cascades.forFilter(settings, risk).pays(Math.min(open.length, judge.countTexts(open)));
  }

  private void countReused(int[] open) {
    context.meter().reused(judge.countTexts(rows) - judge.countTexts(open));
  }

  /** What the statement has decided before binds this stage, and so is part of its input. */
  private Fingerprint key() {
    List<String> decided = new ArrayList<>();
    for (Part part : judge.parts()) {
      asker.decided(part.sheet().question()).entrySet().stream()
          .map(entry -> entry.getKey() + " " + entry.getValue().equals(Answer.YES))
          .sorted()
          .forEach(decided::add);
    }
    List<String> work =
        List.of(
            "filter",
            claims.stream().map(Claim::name).toList().toString(),
            Conditions.spell(condition),
            settings.get(Settings.SMALL),
            context.small().map(small -> small.profile().id()).orElse(""));
    return StageKey.of(context, work, input, risk).then(Fingerprint.of(decided));
  }

  /** What a filter that has guessed promises. */
  public static Promise promise(Settings settings) {
    double recall = settings.get(Settings.RECALL);
    double precision = settings.get(Settings.PRECISION);
    return settings.get(Settings.MODE) == Mode.FAST
        ? new Promise.Aimed(recall, precision)
        : new Promise.Proved(recall, precision, settings.get(Settings.CONFIDENCE));
  }
}
