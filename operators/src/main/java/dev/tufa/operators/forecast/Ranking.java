package dev.tufa.operators.forecast;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Audits;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.cost.Tariff;
import dev.tufa.cost.TopSearches;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.cascade.WeightedTexts;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Forecasts the search for the best scores. */
final class Ranking {
  /** Enough to see whether many texts have a perfect score. */
  private static final int PILOT = 60;

  private final Outset outset;
  private final Pilots pilots;

  Ranking(Outset outset, Pilots pilots) {
    this.outset = outset;
    this.pilots = pilots;
  }

  Forecast forecast(
      Question.Score question, Prospect input, long limit, boolean highest, double share) {
    DistinctRows rows = new WeightedTexts(input.rows()).only(text -> true);
    List<String> texts = rows.texts(0);
    Work work = Work.top(question, limit, highest);
    Range scale = input.scale();
    long size = Math.round(scale.likely() * (double) rows.weight(row -> true));
    AnswerSheet sheet = outset.asker.open(question, new Texts(texts));
    Tariff.Sample sample = outset.sample(question, texts);
    Range open = scale.times(sheet.unasked().length);
    if (!TopSearches.pays(outset.context.settingsFor(rows), open.likely(), limit, size)) {
      boolean exact = outset.settings.get(Settings.MODE) == Mode.EXACT;
      Estimate all =
          outset.tariff.asking(exact || scale.equals(Range.ONE) ? open : open.fromZero(), sample);
      return new Forecast(Asking.ALL, outset.allowForRerun(work, input, all), Range.ONE);
    }

    int[] order = pilots.order(rows, IntStream.range(0, rows.size()).toArray());
    if (outset.effort == Effort.SAMPLE) {
      int[] pilot =
          Arrays.stream(order).limit(Math.min(PILOT, pilots.claim(work, order.length))).toArray();
      pilots.run(() -> outset.asker.ask(sheet, pilot, Errand.PLAIN));
    }
    IntPredicate perfect =
        text ->
            sheet.get(text) instanceof Answer.Value score
                && Double.parseDouble(score.text()) == (highest ? 1 : 0);
    double perfectShare =
        Arrays.stream(order)
            .takeWhile(text -> sheet.get(text) != null)
            .map(text -> perfect.test(text) ? 1 : 0)
            .average()
            .orElse(0);
    Range judgments =
        TopSearches.judgments(
            outset.settings,
            Audits.risk(outset.settings, share),
            scale.times(sheet.unasked().length),
            limit,
            size,
            perfectShare * (double) size);
    Estimate estimate =
        outset.tariff.askingInBatches(judgments, sample).plus(outset.guessing(texts, scale));
    boolean found = Math.min(1, scale.likely()) * (double) rows.weight(perfect) >= (double) limit;
    return new Forecast(
        outset.audited("searches for the best scores"),
        outset.allowForRerun(work, input, estimate).times(new Range(1, found ? 0 : 1, 1)),
        Range.ONE);
  }
}
