package dev.tufa.operators.forecast;

import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Cascades;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Prices;
import dev.tufa.cost.Range;
import dev.tufa.cost.SmallModel;
import dev.tufa.cost.Tariff;
import dev.tufa.operators.Condition;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.condition.Part;
import dev.tufa.operators.filter.Bargain;
import java.util.List;

/** Forecasts a condition. */
final class Filtering {
  private final Outset outset;
  private final Surveyor surveyor;

  Filtering(Outset outset, Pilots pilots) {
    this.outset = outset;
    this.surveyor = new Surveyor(outset, pilots);
  }

  Forecast forecast(Work work, Condition condition, Prospect input, Cascades cascades) {
    Survey survey = surveyor.of(condition, input.rows());
    Judge judge = survey.judge();
    int[] open = judge.unsettled(judge.rows());
    Range scale = input.scale();

    // Asking about all: at least each row's next question, and at most all of its questions.
    Judge.Asking expected = judge.rehearse(open, survey.chances());
    var sample = new Tariff.Sample(expected.usage(), expected.judgments(), passages(judge));
    double most = judge.parts().stream().mapToInt(part -> part.sheet().unasked().length).sum();
    double least =
        judge.parts().stream().mapToInt(part -> judge.countOpen(part, open)).min().orElse(0);
    Range all = Range.around(least, expected.judgments(), open.length == 0 ? 0 : most).times(scale);

    double units = Math.min(open.length, judge.countTexts(open));
    String method = open.length == 0 ? Asking.STORED : Asking.ALL;
    Estimate estimate = outset.tariff.asking(all, sample);
    if (!input.rows().holdsImages() && cascades.runs(units * scale.high())) {
      double answered = 1 - (double) open.length / judge.rows().length;
      Range texts = scale.times(units / (1 - answered));
      Range rows = cascades.judgments(texts, answered, survey.selectivity(), survey.errors());
      // Each row that the cascade picks has texts of its own, until there are none left.
      Range judgments =
          rows.times(
                  new Range(
                      1, Math.max(1, expected.judgments() / units), Math.max(1, most / units)))
              .min(all);
      estimate = outset.tariff.asking(judgments, sample);
      if (cascades.runs(units * scale.likely())) {
        boolean small = !input.isBulk() && consultsSmall(judge, rows.likely());
        method =
            outset.audited(
                small ? "learns to guess with the small model" : "learns to guess from embeddings");
        estimate = guessing(judge, judgments, sample, scale, small);
      }
    }
    estimate =
        outset
            .allowForRewrite(input, estimate)
            .plus(Tariff.lookingUp(scale.times(judge.rows().length)));
    boolean certain = outset.settings.get(Settings.MODE) == Mode.EXACT && scale.equals(Range.ONE);
    return new Forecast(
        method,
        certain ? estimate : outset.allowForRerun(work, input, estimate),
        survey.selectivity());
  }

  /** The passages of each text that is still to be asked about, on average. */
  private double passages(Judge judge) {
    double texts = 0;
    double passages = 0;
    for (Part part : judge.parts()) {
      Tariff.Sample open =
          outset.asker.sample(
              part.sheet().question(), new Texts(part.texts()), part.sheet().unasked());
      texts += open.judgments();
      passages += open.judgments() * open.passages();
    }
    return texts == 0 ? 1 : passages / texts;
  }

  private boolean consultsSmall(Judge judge, double judgments) {
    return outset.context.small().isPresent()
        && (!outset.settings.get(Settings.SMALL).equals("auto")
            || Bargain.price(outset.context, judge).worthTrying(SmallModel.doubtful(judgments)));
  }

  private Estimate guessing(
      Judge judge, Range judgments, Tariff.Sample sample, Range scale, boolean small) {
    Estimate estimate =
        outset.tariff.askingInBatches(small ? SmallModel.judgments(judgments) : judgments, sample);
    List<String> texts = judge.parts().stream().flatMap(part -> part.texts().stream()).toList();
    if (small) {
      Llm.Profile profile = outset.context.small().orElseThrow().profile();
      Range opinions = SmallModel.opinions(judgments, scale.times(texts.size()));
      estimate =
          estimate.plus(
              new Tariff(profile, Prices.usual(profile), outset.tariff.waiting())
                  .opinions(opinions, sample));
    }
    return estimate.plus(outset.guessing(texts.stream().distinct().toList(), scale));
  }
}
