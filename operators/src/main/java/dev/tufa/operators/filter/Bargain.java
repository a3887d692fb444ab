package dev.tufa.operators.filter;

import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.cost.Prices;
import dev.tufa.cost.Waiting;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.cascade.Guesser;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.condition.Part;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Weighs what the small model costs against the judgments that it saves, in money and time. */
final class Bargain {
  /** The share of the doubtful rows that a good small model might take off the LLM. */
  private static final double BEST_SAVING = 0.5;

  /** Judgments for each opinion that even a model which costs nothing must save. */
  private static final double LEAST_SAVING = 0.02;

  private static final int SAMPLE = 200;

  // In dollars; the first two for one row.
  private final double judgment;
  private final double opinion;
  private final double loading;

  private long opinions;
  private double saved;
  private OptionalDouble costBefore = OptionalDouble.empty();

  private Bargain(double judgment, double opinion, double loading) {
    this.judgment = judgment;
    this.opinion = opinion;
    this.loading = loading;
  }

  /** Prices a row by a sample of the open ones. */
  static Bargain of(StatementContext context, Asker asker, Judge judge) {
    int[] open = judge.unsettled(judge.rows());
    int stride = 1 + open.length / SAMPLE;
    int[] sample =
        IntStream.range(0, open.length).filter(i -> i % stride == 0).map(i -> open[i]).toArray();
    Usage ofSmall = Usage.NONE;
    for (Part part : judge.parts()) {
      List<String> texts =
          Arrays.stream(sample)
              .flatMap(row -> Arrays.stream(part.subjects(row)))
              .distinct()
              .mapToObj(part.texts()::get)
              .toList();
      int[] all = IntStream.range(0, texts.size()).toArray();
      ofSmall = ofSmall.plus(asker.estimate(part.sheet().question(), new Texts(texts), all));
    }
    Usage ofLlm = judge.estimate(sample);
    Llm.Profile small = context.small().orElseThrow().profile();
    var waiting = new Waiting(context.settings());
    double judgments =
        context.meter().price().dollars(ofLlm) + waiting.forTokens(ofLlm, context.llm().profile());
    double opinions = Prices.usual(small).dollars(ofSmall) + waiting.forTokens(ofSmall, small);
    int count = Math.max(1, sample.length);
    return new Bargain(judgments / count, opinions / count, waiting.forLoading(small));
  }

  /** Whether a good small model would repay a trial of so many opinions. */
  boolean worthTrying(Guesser.Forecast forecast, int trial) {
    return forecast.worthAsking() * (BEST_SAVING * judgment - opinion) > loading + trial * opinion;
  }

  /** Notes opinions on doubtful rows, and the forecast from before them. */
  void bought(int rows, Guesser.Forecast before) {
    opinions += rows;
    costBefore = OptionalDouble.of(before.cost());
  }

  /**
   * Credits the small model with the fall in the forecast since the last purchase, and says whether
   * it has earned its keep. What it took to get started is spent either way, and does not count.
   */
  boolean paysSoFar(Guesser.Forecast after) {
    saved += costBefore.orElse(after.cost()) - after.cost();
    costBefore = OptionalDouble.empty();
    return saved >= LEAST_SAVING * opinions && saved * judgment >= opinions * opinion;
  }
}
