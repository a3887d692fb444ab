package dev.tufa.operators.count;

import com.google.common.primitives.Longs;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.Condition;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.condition.Judge;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Asks the LLM about every sampled row, and works out each group's estimate and interval. */
public final class Counter {
  private static final Errand ERRAND =
      new Errand(
          "Asking about a sample",
          "Outside mode=exact, ESTIMATE_COUNT(condition, 100) asks about fewer rows of each group.");

  private final StatementContext context;
  private final Samples samples;
  private final Asker asker;
  private final Judge judge;
  private final double confidence;

  private record Sampled(double confidence) implements Promise {
    @Override
    public String describe() {
      return "each interval holds with " + Figures.percent(confidence) + " confidence";
    }
  }

  public Counter(StatementContext context, Condition condition, Samples samples) {
    this.context = context;
    this.samples = samples;
    // An asker of its own, since the statement's would pass off a cascade's guesses as answers.
    this.asker = new Asker(context);
    this.judge = new Judge(condition, samples.rows(), asker);
    this.confidence = context.settings().get(Settings.CONFIDENCE);
  }

  /** For each group, a JSON object with the fields estimate, low and high. */
  public List<Answer> run() {
    int texts = judge.countTexts(judge.rows());
    context.meter().sawTexts(texts);
    context.meter().reused(texts - judge.countTexts(judge.unsettled(judge.rows())));
    judge.settleAll(ERRAND);
    judge.parts().forEach(part -> asker.warnOfFailures(part.sheet()));
    boolean whole =
        samples.groups().stream()
            .allMatch(group -> count(group, row -> true) == group.population());
    context.meter().promise(whole ? Promise.EXACT : new Sampled(confidence));
    return samples.groups().stream().map(this::estimate).toList();
  }

  /** A row that the model failed on is left out of the estimate, and widens the interval. */
  private Answer estimate(Samples.Group group) {
    long drawn = count(group, row -> true);
    long hits = count(group, row -> judge.answer(row).equals(Answer.YES));
    long failed = count(group, row -> judge.answer(row) instanceof Answer.Failed);
    var interval = new CountInterval(group.population(), drawn, confidence);
    long low = interval.low(hits);
    long high = interval.high(hits + failed);
    long likely = Math.round((double) group.population() * hits / Math.max(1, drawn - failed));
    return new Answer.Value(
        "{\"estimate\": %s, \"low\": %s, \"high\": %s}"
            .formatted(
                failed > 0 && failed == drawn ? "null" : Longs.constrainToRange(likely, low, high),
                low,
                high));
  }

  private long count(Samples.Group group, IntPredicate wanted) {
    return group.taken().entrySet().stream()
        .filter(row -> wanted.test(row.getKey()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }
}
