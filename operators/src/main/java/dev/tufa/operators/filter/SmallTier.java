package dev.tufa.operators.filter;

import com.google.common.primitives.Ints;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.SmallModel;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.cascade.Guesser;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.condition.Part;
import dev.tufa.operators.learning.AdvisedLearner;
import dev.tufa.operators.learning.Learner;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The middle tier of a filter. It gets the small model's opinion on the rows that would otherwise
 * go to the LLM, and guesses those rows anew. Like the first tier it is not trusted: its guesses
 * are frozen and audited with the rest.
 */
final class SmallTier {
  private static final Errand ERRAND =
      new Errand("Asking the small model", "Setting small=none leaves the small model out.");

  /** Opinions for each answer at most, since the first tier's early doubts soon pass. */
  private static final int PACE = 12;

  /** Rows that are consulted before the first look at the gain; batches double from there. */
  private static final int TRIAL = 200;

  /** Answered texts that the second regression starts from, at most. */
  private static final int EXAMPLES = 300;

  /** Fewer rows are not worth a new plan. */
  private static final int SMALLEST_BATCH = 10;

  private final StatementContext context;
  private final Judge judge;
  private final int[] rows;
  private final Function<Part, @Nullable Learner> firstTier;
  private final Map<Part, AnswerSheet> opinions = new LinkedHashMap<>();
  private final Map<Part, AdvisedLearner> learners = new LinkedHashMap<>();
  private final BitSet consulted = new BitSet();
  private @Nullable Asker asker;
  private @Nullable Bargain bargain;
  private boolean resumed;

  SmallTier(StatementContext context, Judge judge, Function<Part, @Nullable Learner> firstTier) {
    this.context = context;
    this.judge = judge;
    this.rows = judge.rows();
    this.firstTier = firstTier;
    this.asker = context.small().map(small -> Asker.ofSmall(context, small)).orElse(null);
  }

  /** As {@link Guesser#consult}. */
  boolean consult(Guesser.Forecast forecast) {
    if (asker == null) {
      return false;
    }
    if (optional()) {
      bargain = bargain == null ? new Bargain(Bargain.price(context, judge)) : bargain;
      if (consulted.isEmpty() && !bargain.worthTrying(forecast)) {
        return false;
      } else if (!bargain.paysSoFar(forecast)) {
        return drop();
      }
    }
    int[] batch = nextBatch(forecast);
    if (batch.length < SMALLEST_BATCH) {
      return false;
    }
    try {
      for (Part part : judge.parts()) {
        ask(asker, part, batch);
      }
    } catch (TufaException e) {
      context.cancellation().check();
      if (!optional()) {
        throw e;
      }
      context.meter().warn("The small model was left out. " + e.getMessage());
      return drop();
    }
    Arrays.stream(batch).forEach(consulted::set);
    if (bargain != null) {
      bargain.bought(batch.length, forecast);
    }
    return true;
  }

  /** Takes up the stored opinions, and asks for no more. */
  void resume() {
    resumed = true;
  }

  /** Follows each update of the first tier. */
  void update() {
    for (Part part : judge.parts()) {
      Learner first = firstTier.apply(part);
      if (first != null && asker != null && (resumed || opinions.containsKey(part))) {
        AnswerSheet sheet = opinions(asker, part);
        learners
            .computeIfAbsent(part, key -> new AdvisedLearner(first.features(), part.sheet(), sheet))
            .update();
      }
    }
  }

  /** Empty where the first tier's chance stands. */
  OptionalDouble chanceOfYes(Part part, int subject) {
    AdvisedLearner learner = learners.get(part);
    return learner == null ? OptionalDouble.empty() : learner.chanceOfYes(subject);
  }

  /** The rows whose guesses rest on an opinion. */
  BitSet coveredRows() {
    BitSet covered = new BitSet();
    for (Part part : learners.keySet()) {
      IntStream.range(0, rows.length)
          .filter(row -> open(part, row).anyMatch(text -> chanceOfYes(part, text).isPresent()))
          .forEach(covered::set);
    }
    return covered;
  }

  private int[] nextBatch(Guesser.Forecast forecast) {
    int done = consulted.cardinality();
    long room = Math.min(Math.max(TRIAL, done), (long) PACE * forecast.answered() - done);
    return forecast.doubtful().stream()
        .limit((long) SmallModel.REACH * forecast.worthAsking())
        .filter(row -> !consulted.get(row))
        .limit(Math.max(0, room))
        .toArray();
  }

  private void ask(Asker small, Part part, int[] batch) {
    IntStream texts = Arrays.stream(batch).flatMap(row -> open(part, row));
    if (!opinions.containsKey(part)) {
      texts = IntStream.concat(examples(part.sheet()), texts);
    }
    small.ask(opinions(small, part), texts.distinct().toArray(), ERRAND);
  }

  private static IntStream examples(AnswerSheet sheet) {
    int[] answered =
        IntStream.range(0, sheet.size())
            .filter(text -> sheet.get(text) instanceof Answer.Verdict)
            .toArray();
    Collections.shuffle(Ints.asList(answered), new Random(0));
    return Arrays.stream(answered).limit(EXAMPLES);
  }

  /** The row's texts that the LLM has not answered this question about. */
  private IntStream open(Part part, int row) {
    return Arrays.stream(part.subjects(rows[row])).filter(text -> part.sheet().get(text) == null);
  }

  private AnswerSheet opinions(Asker small, Part part) {
    var question = new Question.Lean(part.sheet().question().instruction());
    return opinions.computeIfAbsent(part, key -> small.open(question, new Texts(part.texts())));
  }

  private boolean optional() {
    return context.settings().get(Settings.SMALL).equals("auto");
  }

  /** Goes back to the first tier for good, which changes the guesses. */
  private boolean drop() {
    asker = null;
    learners.clear();
    return true;
  }
}
