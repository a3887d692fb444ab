package dev.tufa.operators.join;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Job;
import dev.tufa.operators.asking.Pairs;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.stage.SavedStage;
import dev.tufa.operators.stage.StageKey;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Asks one question about pairs of texts, and remembers the answers. A pair is two positions in the
 * sides' texts, packed in a long.
 *
 * <p>The store is read only for pairs that are about to be asked. So what a job asks depends on the
 * answers and not on which were stored, and a job that was stopped retraces its steps for free.
 */
public final class Verdicts {
  /** A large join can meet any number of NOs. Past this many they are left to the store. */
  private static final int MOST_KEPT = 250_000;

  /** Of the saved results of jobs over pairs, and of the rules that make them. */
  private static final int VERSION = 1;

  private final StatementContext context;
  private final Asker asker;
  private final Question.Match question;
  private final List<String> left;
  private final List<String> right;
  private final long texts;
  private final Map<Long, Answer> answers = new HashMap<>();

  // The positions of the texts that some remembered pair has.
  final BitSet usedLefts = new BitSet();
  final BitSet usedRights = new BitSet();

  private long tried;
  private long failed;

  public Verdicts(
      StatementContext context,
      Asker asker,
      Question.Match question,
      List<String> left,
      List<String> right) {
    this(context, asker, question, left, right, left.size() + right.size());
    Texts.check(left);
    Texts.check(right);
  }

  /** For lists that hold, at any time, only some of so many texts. */
  Verdicts(
      StatementContext context,
      Asker asker,
      Question.Match question,
      List<String> left,
      List<String> right,
      long texts) {
    this.context = context;
    this.asker = asker;
    this.question = question;
    this.left = left;
    this.right = right;
    this.texts = texts;
  }

  public static long pair(int left, int right) {
    return (long) left << Integer.SIZE | right;
  }

  public static int left(long pair) {
    return (int) (pair >>> Integer.SIZE);
  }

  public static int right(long pair) {
    return (int) pair;
  }

  public boolean known(long pair) {
    return answers.containsKey(pair);
  }

  public boolean confirmed(long pair) {
    return Answer.YES.equals(answers.get(pair));
  }

  /** The confirmed pairs, in order. */
  public long[] matches() {
    return where(Answer.YES::equals);
  }

  /** Those of one left row. */
  public long[] matches(Space space, int row) {
    return Arrays.stream(space.left.partners(row))
        .mapToLong(other -> space.pair(row, other))
        .filter(this::confirmed)
        .toArray();
  }

  /** The pairs that the model failed on for good, in order. */
  public long[] failures() {
    return where(answer -> answer instanceof Answer.Failed);
  }

  /** The pairs that are remembered not to be matches, failed ones too, in order. */
  public long[] denials() {
    return where(answer -> !answer.equals(Answer.YES));
  }

  /** Names a job over these pairs by all that its result depends on. */
  public Fingerprint key(String job, Fingerprint input) {
    List<String> work = List.of(job, "version " + VERSION, question.fingerprint().toString());
    return StageKey.of(context, work, input, context.settings().get(Settings.RECALL));
  }

  /** Where the result of the job with this key is kept, until TEACH or FORGET discards it. */
  public SavedStage stage(Fingerprint key) {
    Set<Fingerprint> questions = Set.of(question.keyFor(context.llm().profile().id()));
    return new SavedStage(context.store(), key, questions, VERSION);
  }

  /** Makes these pairs known. */
  public void ask(LongStream pairs, Errand errand) {
    long[] open = pairs.filter(pair -> !known(pair)).sorted().distinct().toArray();
    AnswerSheet sheet = asker.reuse(question, subjects(open, Pairs.Manner.plain(job())));
    asker.ask(sheet, sheet.unasked(), errand);
    IntStream.range(0, open.length).forEach(i -> keep(open[i], requireNonNull(sheet.get(i))));
  }

  /** Tells the user of the pairs that the model failed on, and what became of them. */
  public void warnOfFailures(String consequence) {
    long[] failures = failures();
    if (failures.length > 0 && answers.get(failures[0]) instanceof Answer.Failed first) {
      context
          .meter()
          .warn(
              "The model gave no usable answer for %s, so %s. Run the statement again to ask once more. The first reason: %s"
                  .formatted(
                      Figures.count(failures.length, "pair"), consequence, first.reason().strip()));
    }
  }

  /** Takes note of an answer that a sweep got, or that a finished stage kept. */
  void put(long pair, Answer answer) {
    if (answer.equals(Answer.NO) && answers.size() >= MOST_KEPT) {
      tried++;
    } else {
      keep(pair, answer);
    }
  }

  /** Remembers a pair's first answer, however many there are. */
  public void keep(long pair, Answer answer) {
    if (answers.putIfAbsent(pair, answer) == null) {
      use(pair);
      tried++;
      failed += answer instanceof Answer.Failed ? 1 : 0;
    }
  }

  /** Leaves the NOs to the store if they have become many. No search may be under way. */
  void thin() {
    if (answers.values().stream().filter(Answer.NO::equals).count() > MOST_KEPT) {
      answers.values().removeIf(Answer.NO::equals);
      usedLefts.clear();
      usedRights.clear();
      answers.keySet().forEach(this::use);
    }
  }

  private void use(long pair) {
    usedLefts.set(left(pair));
    usedRights.set(right(pair));
  }

  public List<Pairing> pairings() {
    return LongStream.concat(Arrays.stream(matches()), Arrays.stream(failures()))
        .mapToObj(
            pair ->
                new Pairing(
                    left.get(left(pair)),
                    right.get(right(pair)),
                    requireNonNull(answers.get(pair))))
        .toList();
  }

  public Question.Match question() {
    return question;
  }

  /** What may fail is a share of the pairs asked about, or early on of the texts. */
  Job job() {
    return job(texts);
  }

  /** For a job that is known to have at least so many pairs. */
  Job job(long size) {
    return new Job(size, tried, failed);
  }

  /** The pairs with just the texts that they use, so that a step takes time for its own size. */
  Pairs subjects(long[] pairs, Pairs.Manner manner) {
    int[] lefts = Arrays.stream(pairs).mapToInt(Verdicts::left).toArray();
    int[] rights = Arrays.stream(pairs).mapToInt(Verdicts::right).toArray();
    return new Pairs(renumber(lefts, left), lefts, renumber(rights, right), rights, manner);
  }

  private static Texts renumber(int[] codes, List<String> texts) {
    int[] used = Arrays.stream(codes).sorted().distinct().toArray();
    Arrays.setAll(codes, i -> Arrays.binarySearch(used, codes[i]));
    return new Texts(Arrays.stream(used).mapToObj(texts::get).toList());
  }

  private long[] where(Predicate<Answer> test) {
    return answers.entrySet().stream()
        .filter(entry -> test.test(entry.getValue()))
        .mapToLong(Map.Entry::getKey)
        .sorted()
        .toArray();
  }
}
