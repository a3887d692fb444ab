package dev.tufa.operators.asking;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Table;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Tier;
import dev.tufa.core.meter.Unanswered;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Prices;
import dev.tufa.cost.Tariff;
import dev.tufa.operators.StatementContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gets the answers of one statement: from what it has decided, from the store, or from the LLM. */
public final class Asker {
  private static final int LOOKUP_SIZE = 10_000;

  private final StatementContext context;
  private final Llm.Profile profile;
  private final Spending spending;
  private final Map<Question, Fingerprint> keys = new HashMap<>();

  /** By question and subject, what holds for this statement alone: failures and shared guesses. */
  private final Table<Fingerprint, Fingerprint, Answer> decided;

  /** By question, the subjects whose guesses rest on the small model. */
  private final SetMultimap<Question, Fingerprint> smallGuesses;

  private final Optional<Series> series;

  public Asker(StatementContext context) {
    this(context, new Respondent(context.llm(), context.meter().price(), false));
  }

  private Asker(StatementContext context, Respondent respondent) {
    this(context, respondent, HashBasedTable.create(), HashMultimap.create(), Optional.empty());
  }

  private Asker(
      StatementContext context,
      Respondent respondent,
      Table<Fingerprint, Fingerprint, Answer> decided,
      SetMultimap<Question, Fingerprint> smallGuesses,
      Optional<Series> series) {
    this.series = series;
    this.decided = decided;
    this.smallGuesses = smallGuesses;
    this.context = context;
    this.profile = respondent.llm().profile();
    this.spending = new Spending(context, respondent);
  }

  /** Asks the small model, on the same budget and under its own id. No failure of it stops that. */
  public static Asker ofSmall(StatementContext context, Llm small) {
    return new Asker(context, new Respondent(small, Prices.usual(small.profile()), true));
  }

  /**
   * An asker on the same budget that leaves every failure to its caller, whatever {@code
   * max_failures} says. It shares no decisions with this one.
   */
  public Asker tolerant() {
    return new Asker(context.with(context.settings().with("max_failures", "1")));
  }

  /** An asker in another context of the same statement, which shares this one's decisions. */
  public Asker within(StatementContext other) {
    return new Asker(other, spending.respondent(), decided, smallGuesses, series);
  }

  /** One that shares this one's decisions, and whose sheets are the steps of a series. */
  public Asker inSteps(Series steps) {
    return new Asker(context, spending.respondent(), decided, smallGuesses, Optional.of(steps));
  }

  /** A sheet with the answers that can be had for free. */
  public AnswerSheet open(Question question, Subjects subjects) {
    Job job = series.map(steps -> steps.job(question, subjects)).orElseGet(subjects::job);
    AnswerSheet sheet = new AnswerSheet(question, key(question), subjects, job);
    refresh(sheet, IntStream.range(0, subjects.size()).toArray());
    return sheet;
  }

  /** Fills in the answers that can now be had for free about some of a sheet's subjects. */
  public void refresh(AnswerSheet sheet, int[] chosen) {
    new FreeAnswers(context, sheet, decided.row(sheet.key())).fillIn(chosen);
  }

  /** Opens a sheet whose every subject is wanted, so that each free answer counts as reused. */
  public AnswerSheet reuse(Question question, Subjects subjects) {
    AnswerSheet sheet = open(question, subjects);
    context.meter().reused(sheet.answered());
    return sheet;
  }

  /** Fills in the sheet for these subjects, which are distinct. */
  public void ask(AnswerSheet sheet, int[] subjects, Errand errand) {
    int[] open = Arrays.stream(subjects).filter(subject -> sheet.get(subject) == null).toArray();
    if (open.length > 0) {
      var work = new Workload(context, spending, sheet.question(), sheet.subjects(), open);
      Errand whole =
          series
              .map(steps -> steps.errand(errand, open.length, work.estimate().usage()))
              .orElse(errand);
      work.run(sheet, whole, subject -> noteFailure(sheet, subject));
    }
  }

  /** A full sheet for the subjects. */
  public AnswerSheet askAll(Question question, Subjects subjects) {
    if (subjects.size() > 10 * LOOKUP_SIZE) {
      refuseBySample(question, subjects);
    }
    AnswerSheet sheet = reuse(question, subjects);
    ask(sheet, sheet.unasked(), Errand.PLAIN);
    warnOfFailures(sheet);
    return sheet;
  }

  /**
   * Looking up millions of pairs takes long, so a sample says first if they clearly cost too much.
   */
  private void refuseBySample(Question question, Subjects subjects) {
    Usage whole = estimate(question, subjects, IntStream.range(0, subjects.size()).toArray());
    if (spending.allows(whole)) {
      return;
    }
    Set<Fingerprint> sample =
        new SplittableRandom(0)
            .ints(LOOKUP_SIZE, 0, subjects.size())
            .mapToObj(subjects::fingerprint)
            .collect(Collectors.toSet());
    double open = 1 - (double) context.store().find(key(question), sample).size() / sample.size();
    double samplingError = 0.02;
    require(whole.times(Math.max(0, open - samplingError)), whole.times(open), Errand.PLAIN);
  }

  /** The tokens that it would take to ask about these subjects. */
  public Usage estimate(Question question, Subjects subjects, int[] chosen) {

    return sample(question, subjects, chosen).usage();
  }

  /** The same, with how many passages they make. */
  public Tariff.Sample sample(Question question, Subjects subjects, int[] chosen) {
    return new Workload(context, spending, question, subjects, chosen).estimate();
  }

  /** Stops the statement, saying what it will likely need, unless the least it needs fits. */
  public void require(Usage least, Usage likely, Errand errand) {
    if (least.total() > 0 && !spending.allows(least)) {
      throw spending.refusal(likely, errand);
    }
  }

  /** Keeps a subject's first answer for the rest of the statement, without storing it. */
  public void decide(Question question, Fingerprint subject, Answer answer) {
    decided.row(key(question)).putIfAbsent(subject, answer);
  }

  /** The answers to a question that hold for this statement alone, by subject. */
  public Map<Fingerprint, Answer> decided(Question question) {
    return Collections.unmodifiableMap(decided.row(key(question)));
  }

  /** Notes that a subject's guess rests on the small model. */
  public void guessedBySmall(Question question, Fingerprint subject) {
    smallGuesses.put(question, subject);
  }

  /** The tier that guessed a subject's answer, given that it was guessed. */
  public Tier guesser(Question question, Fingerprint subject) {
    if (question instanceof Question.Extract) {
      return Tier.REWRITE;
    }
    return smallGuesses.containsEntry(question, subject) ? Tier.SMALL_MODEL : Tier.EMBEDDING;
  }

  /** Tells the user of the sheet's failures, once an operator is done with it. */
  public void warnOfFailures(AnswerSheet sheet) {
    if (series.isPresent()) {
      series.get().finish(sheet);
    } else if (sheet.failed() > 0) {
      context.meter().warn(Failures.warning(sheet));
    }
  }

  private void noteFailure(AnswerSheet sheet, int subject) {
    var failure = (Answer.Failed) requireNonNull(sheet.get(subject));
    context
        .meter()
        .unanswered(
            Unanswered.of(
                sheet.question().instruction(), sheet.subjects().texts(subject), failure.reason()));
    decide(sheet.question(), sheet.subjects().fingerprint(subject), failure);
  }

  private Fingerprint key(Question question) {
    return keys.computeIfAbsent(question, asked -> asked.keyFor(profile.id()));
  }
}
