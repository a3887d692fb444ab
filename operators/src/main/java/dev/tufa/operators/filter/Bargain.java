package dev.tufa.operators.filter;

import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.cost.Prices;
import dev.tufa.cost.SmallModel;
import dev.tufa.cost.Waiting;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.cascade.Guesser;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.condition.Part;
import dev.tufa.operators.stage.Paces;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Keeps account of what the small model costs, and of the judgments that it saves. */
public final class Bargain {
  private static final int SAMPLE = 200;

  private final SmallModel prices;

  private long opinions;
  private double saved;
  private OptionalDouble costBefore = OptionalDouble.empty();

  Bargain(SmallModel prices) {
    this.prices = prices;
  }

  /** Prices a row by a sample of the open ones. */
  public static SmallModel price(StatementContext context, Judge judge) {
    Asker asker = Asker.ofSmall(context, context.small().orElseThrow());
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
    Waiting waiting = Paces.waiting(context);
    double judgments =
        context.meter().price().dollars(ofLlm) + waiting.forTokens(ofLlm, context.llm().profile());
    double opinions = Prices.usual(small).dollars(ofSmall) + waiting.forTokens(ofSmall, small);
    int count = Math.max(1, sample.length);
    return new SmallModel(judgments / count, opinions / count, waiting.forLoading(small));
  }

  boolean worthTrying(Guesser.Forecast forecast) {
    return prices.worthTrying(forecast.worthAsking());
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
    return prices.paid(opinions, saved);
  }
}
