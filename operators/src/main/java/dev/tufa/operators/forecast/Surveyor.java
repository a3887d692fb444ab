package dev.tufa.operators.forecast;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.LearningCurve;
import dev.tufa.cost.Range;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.condition.Conditions;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.condition.Part;
import dev.tufa.operators.filter.ConditionGuesser;
import dev.tufa.operators.learning.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Finds out what share of the rows pass a condition, and how hard it is to learn. */
final class Surveyor {
  /** Random answers that say more than any guess. */
  private static final int ENOUGH = 30;

  /** A smaller input is not worth loading the embedder for. */
  private static final int FEWEST_TO_EMBED = 200;

  /** A guess counts as so many random answers. */
  private static final double GUESS = 2;

  /** A run on other rows, or a guesser that has learnt, counts as so many. */
  private static final double EXPERIENCE = 20;

  private static final int COMPARED = 200;

  // The cosine with the instruction at which a text is as likely to pass as not, and its spread.
  private static final double EVEN_COSINE = 0.2;
  private static final double COSINE_SPREAD = 0.1;

  private record Subject(Condition condition, DistinctRows input) {}

  /** A share of YES that is worth so many random answers. */
  private record Prior(double share, double weight) {}

  private final Outset outset;
  private final Pilots pilots;
  private final Map<Subject, Survey> surveys = new HashMap<>();

  Surveyor(Outset outset, Pilots pilots) {
    this.outset = outset;
    this.pilots = pilots;
  }

  Survey of(Condition condition, DistinctRows input) {
    return surveys.computeIfAbsent(new Subject(condition, input), key -> survey(condition, input));
  }

  private Survey survey(Condition condition, DistinctRows input) {
    var judge = new Judge(condition, input, outset.asker);
    int[] order = pilots.order(input, judge.rows());
    Work work = Work.filter(condition);
    long questions = Math.max(1, Conditions.questions(condition).count());
    int[] pilot =
        Arrays.stream(order).limit(pilots.claim(work, order.length) / questions).toArray();
    pilots.run(() -> judge.settle(pilot, Judge.Beliefs.SELECTIVITY, Errand.PLAIN));

    // Other answers were chosen for being doubtful, or wanted, and are no random sample.
    int[] random = Arrays.stream(order).takeWhile(judge::settled).toArray();
    int[] open = judge.unsettled(order);
    boolean embeds =
        (outset.effort == Effort.EXPLAIN || outset.effort == Effort.SAMPLE)
            && open.length >= FEWEST_TO_EMBED
            && !input.holdsImages();
    boolean exact = outset.settings.get(Settings.MODE) == Mode.EXACT;
    boolean learnt = order.length - open.length >= Rehearsal.FEWEST_ANSWERS / questions;
    Optional<Prior> remembered =
        outset.history.usual(work).map(run -> new Prior(run.selectivity(), EXPERIENCE));
    boolean unknown = random.length < ENOUGH && remembered.isEmpty();
    Map<Part, Double> byPart =
        Maps.toMap(judge.parts(), part -> chance(part, embeds && unknown && !learnt));
    Judge.Beliefs chances = (part, subject) -> requireNonNull(byPart.get(part));

    Prior prior = remembered.orElseGet(() -> new Prior(mean(judge, open, chances), GUESS));
    Optional<Range> errors = Optional.empty();
    if (embeds && learnt && (unknown || !exact)) {
      var sample =
          new Judge(condition, Rehearsal.sample(input, order, judge::settled), outset.asker);
      var guesser = new ConditionGuesser(outset.context, sample);
      int[] guessed = sample.unsettled(sample.rows());
      errors =
          Optional.of(LearningCurve.errorsShown(Rehearsal.doubts(guesser.learn().get(0), guessed)));
      prior = unknown ? new Prior(mean(sample, guessed, guesser), EXPERIENCE) : prior;
    }
    Range selectivity = selectivity(judge, input, random, prior);
    return new Survey(
        judge,
        selectivity,
        errors.orElseGet(() -> LearningCurve.usualErrorsOfFilter(selectivity.likely())),
        chances);
  }

  /** Settled rows count as they are. Only the random answers bound the share among the others. */
  private static Range selectivity(Judge judge, DistinctRows input, int[] random, Prior prior) {
    IntPredicate passes = row -> judge.answer(row).equals(Answer.YES);
    double hits = (double) Arrays.stream(random).filter(passes).count();
    Range bounds = random.length == 0 ? Range.ANY_SHARE : Range.ofShare(hits, random.length);
    double likely = (hits + prior.share() * prior.weight()) / (random.length + prior.weight());
    return Range.around(bounds.low(), likely, bounds.high())
        .times((double) input.weight(row -> !judge.settled(row)))
        .plus(Range.of((double) input.weight(passes)))
        .map(rows -> rows / (double) Math.max(1, input.weight(row -> true)));
  }

  private static double mean(Judge judge, int[] rows, Judge.Beliefs beliefs) {
    return Arrays.stream(rows).mapToDouble(row -> judge.chance(row, beliefs)).average().orElse(0.5);
  }

  private double chance(Part part, boolean byEmbeddings) {
    var question = (Question.Filter) part.sheet().question();
    return outset
        .history
        .usual(Work.sharedFilter(question))
        .map(History.Run::selectivity)
        .orElseGet(() -> byEmbeddings ? closeness(part) : part.sheet().selectivity());
  }

  /** How close texts are to the instruction is a poor filter, so it only tilts an even chance. */
  private double closeness(Part part) {
    List<String> texts = new ArrayList<>(List.of(part.sheet().question().instruction()));
    int stride = 1 + part.texts().size() / COMPARED;
    for (int text = 0; text < part.texts().size(); text += stride) {
      texts.add(part.texts().get(text));
    }
    StatementContext context = outset.context;
    float[][] vectors = context.embedder().embed(texts, context.progress(), context.cancellation());
    double close =
        Arrays.stream(vectors)
            .skip(1)
            .mapToDouble(vector -> (Vectors.dot(vector, vectors[0]) - EVEN_COSINE) / COSINE_SPREAD)
            .map(margin -> 1 / (1 + StrictMath.exp(-margin)))
            .average()
            .orElse(0.5);
    return (3 * close + part.sheet().selectivity()) / 4;
  }
}
