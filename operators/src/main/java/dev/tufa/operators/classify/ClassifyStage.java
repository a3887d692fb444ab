package dev.tufa.operators.classify;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.image.Tickets;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.meter.Tier;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Audits;
import dev.tufa.cost.Cascades;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.cascade.Cascade;
import dev.tufa.operators.cascade.Certification;
import dev.tufa.operators.cascade.Oracle;
import dev.tufa.operators.cascade.Rounds;
import dev.tufa.operators.cascade.WeightedTexts;
import dev.tufa.operators.learning.EmbedderChoice;
import dev.tufa.operators.stage.Checkpoints;
import dev.tufa.operators.stage.StageKey;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Classifies texts that the statement has not met before, or picks the result up from the store.
 */
final class ClassifyStage {
  private static final String ADVICE = "Setting mode=fast skips the audit.";
  private static final Errand AUDITING = new Errand("Auditing the guesses", ADVICE);
  private static final Errand LEARNING =
      new Errand("Learning from the model", "The figure is rough this early on.");

  private final StatementContext context;
  private final Asker asker;
  private final Question.Classify question;
  private final Classes classes;
  private final double share;

  private final WeightedTexts input;
  private final Texts texts;
  private final AnswerSheet sheet;
  private final Mode mode;
  private final Accuracy promise;
  private final double risk;
  private final Cascades cascades;
  private final Fingerprint key;
  private final Checkpoints checkpoints;

  /** Looks up the stored answers, and asks nothing yet. Each of the rows has a text of its own. */
  ClassifyStage(
      StatementContext context,
      Asker asker,
      Question.Classify question,
      Classes classes,
      DistinctRows rows,
      double share) {
    Settings settings = context.settings();

    this.context = context;
    this.asker = asker;
    this.question = question;
    this.classes = classes;
    this.share = share;

    this.input = new WeightedTexts(rows);
    this.texts = new Texts(input.texts());
    this.sheet = asker.open(question, texts);
    this.mode = context.settingsFor(rows).get(Settings.MODE);
    this.promise = Accuracy.of(context.settingsFor(rows));
    this.risk = Audits.risk(settings, share);
    this.cascades = Cascades.forClassify(settings, risk, question.labels().size());
    this.key =
        StageKey.of(context, List.of("classify", question.fingerprint().toString()), rows, risk);
    this.checkpoints = new Checkpoints(context.store(), key, Set.of(sheet.key()));
  }

  List<Answer> run() {
    int[] open = open();
    context.meter().sawTexts(input.size());
    context.meter().reused(input.size() - open.length);
    Optional<Ledger> guessed = mode == Mode.EXACT ? Optional.empty() : cascade(open.length);
    // After a cascade these are the failures of an earlier run, which were not stored.
    int[] owed =
        Arrays.stream(open)
            .filter(text -> guessed.isEmpty() || guessed.get().settled(text))
            .toArray();
    String cheaper =
        cascades.pays(owed.length) && !Tickets.anyIn(input.texts())
            ? "Setting mode=certified or mode=fast asks about fewer texts."
            : "";
    asker.ask(sheet, owed, new Errand(Errand.PLAIN.task(), cheaper));
    asker.warnOfFailures(sheet);
    guessed.ifPresentOrElse(this::report, () -> context.meter().promise(Promise.EXACT));
    return input.byRow(
        text ->
            guessed.isEmpty() || guessed.get().settled(text)
                ? requireNonNull(sheet.get(text))
                : classes.answer(guessed.get().label(text)));
  }

  /** The cascade's result, or empty where asking about every text is about as cheap. */
  private Optional<Ledger> cascade(int open) {
    Optional<Checkpoints.Checkpoint> saved = checkpoints.find(promise.claims(), input.weights());
    if (saved.isPresent() && saved.get().finished()) {
      return Optional.of(saved.get().audit().ledger());
    }
    if (!cascades.pays(open)) {
      return Optional.empty();
    }
    StatementContext guessing = EmbedderChoice.forGuessing(context, input.texts());
    Cascade cascade = cascade(guessing);
    Audit audit;
    if (saved.isPresent()) {
      audit = saved.get().audit();
    } else {
      audit = learn(cascade, guessing);
      checkpoints.save(audit, false);
    }
    if (promise.proved()) {
      audit = cascade.prove(audit, oracle(AUDITING), watch());
    }
    checkpoints.save(audit, true);
    return Optional.of(audit.ledger());
  }

  private Cascade cascade(StatementContext guessing) {
    var guesser = new LabelGuesser(guessing, input.texts(), classes, sheet);
    return new Cascade(guesser, promise.claims(), risk, key, Rounds.of(context, input.size()));
  }

  private Audit learn(Cascade cascade, StatementContext guessing) {
    int[] sample = cascade.sample(oracle(LEARNING));
    if (sample.length > 0) {
      DistinctRows some = input.only(text -> Arrays.binarySearch(sample, text) >= 0);
      new ClassifyStage(guessing, asker, question, classes, some, share).rehearse();
      asker.refresh(sheet, sample);
    }
    return cascade.learn(oracle(LEARNING), promise.proved());
  }

  /** Learns on a sample as if it were the whole input. Only its answers last. */
  void rehearse() {
    var unused = learn(cascade(context), context);
  }

  private void report(Ledger ledger) {
    long guessed = input.rows(text -> !ledger.settled(text));
    context.meter().decided(Tier.EMBEDDING, guessed);
    context.meter().decided(Tier.LLM, input.rows(ledger::settled));
    context.meter().promise(guessed == 0 ? Promise.EXACT : promise);
    if (guessed > 0) {
      RareLabels.warning(classes, ledger, promise).ifPresent(context.meter()::warn);
    }
  }

  private int[] open() {
    return IntStream.range(0, sheet.size()).filter(text -> sheet.get(text) == null).toArray();
  }

  private Oracle oracle(Errand errand) {
    return new LabelOracle(asker, sheet, classes, input, () -> errand);
  }

  private Certification.Observer watch() {
    int[] open = open();
    Usage ofAll = asker.estimate(sheet.question(), texts, open);
    double count = Math.max(1, open.length);
    return new Certification.Observer() {
      @Override
      public void expect(long least, long likely) {
        asker.require(ofAll.times(least / count), ofAll.times(likely / count), AUDITING);
      }

      @Override
      public void save(Audit audit) {
        checkpoints.save(audit, false);
      }
    };
  }
}
