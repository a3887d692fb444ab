package dev.tufa.operators.forecast;

import dev.tufa.core.question.Question;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.operators.cascade.WeightedTexts;
import dev.tufa.operators.cluster.Clusters;
import java.util.List;
import java.util.OptionalInt;

/** Forecasts CLUSTER. */
final class Clustering {
  private static final Range USUAL_GROUPS = new Range(1, 10, 50);

  private Clustering() {}

  static Forecast forecast(Outset outset, String by, OptionalInt count, Prospect input) {
    List<String> texts = new WeightedTexts(input.rows()).texts();
    Range all = input.scale().times(texts.size());
    Range groups =
        count.isPresent()
            ? Range.around(1, count.getAsInt(), count.getAsInt()).min(all)
            : USUAL_GROUPS.min(all.map(Math::sqrt));
    String typical = Clusters.typical(outset.context, texts);
    Estimate estimate =
        outset
            .tariff
            .asking(groups, outset.sample(new Question.NameGroup(by), List.of(typical)))
            .plus(
                input.isBulk()
                    ? outset.guessing(texts, input.scale())
                    : outset.embedding(texts, input.scale()));
    if (!by.isBlank()) {
      // A model that finds nothing to say is not asked about the whole sample.
      int most = Clusters.sampleSize(outset.settings, count);
      Range sample =
          all.min(Range.of(input.isBulk() ? Math.min(most, Clusters.BULK_SAMPLE) : most))
              .fromZero();
      estimate =
          estimate.plus(outset.tariff.asking(sample, outset.sample(Clusters.aspect(by), texts)));
    }
    return new Forecast(
        by.isBlank()
            ? "groups embeddings, and asks for a name for each group"
            : "asks what to group by, groups the answers, and asks for names",
        outset.allowForRerun(Work.cluster(by, count), input, estimate),
        Range.ONE);
  }
}
