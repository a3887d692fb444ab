package dev.tufa.operators.forecast;

import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Audits;
import dev.tufa.cost.Cascades;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.LearningCurve;
import dev.tufa.cost.Range;
import dev.tufa.cost.Tariff;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.cascade.Guesser;
import dev.tufa.operators.cascade.WeightedTexts;
import dev.tufa.operators.classify.Classifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Forecasts CLASSIFY. */
final class Classifying {
  private record Subject(Question question, DistinctRows input) {}

  private final Outset outset;
  private final Pilots pilots;
  private final Map<Subject, Range> errors = new HashMap<>();

  Classifying(Outset outset, Pilots pilots) {
    this.outset = outset;
    this.pilots = pilots;
  }

  Forecast forecast(Question.Classify question, Prospect input, double share) {
    DistinctRows rows = new WeightedTexts(input.rows()).only(text -> true);
    List<String> texts = rows.texts(0);
    Cascades cascades =
        Cascades.forClassify(
            outset.context.settingsFor(rows),
            Audits.risk(outset.settings, share),
            question.labels().size());
    AnswerSheet sheet = outset.asker.open(question, new Texts(texts));
    Range scale = input.scale();
    Range wrong =
        cascades.runs(sheet.unasked().length * scale.likely())
            ? errors.computeIfAbsent(
                new Subject(question, input.rows()), key -> errors(question, rows, sheet))
            : LearningCurve.usualErrorsOfClassify(question.labels().size());

    int open = sheet.unasked().length;
    Range judgments =
        cascades.judgments(
            scale.times(texts.size()),
            1 - (double) open / Math.max(1, texts.size()),
            Range.ONE,
            wrong);
    Tariff.Sample sample = outset.sample(question, texts);
    boolean guesses = cascades.runs(open * scale.likely());
    Estimate estimate =
        guesses
            ? outset.tariff.askingInBatches(judgments, sample).plus(outset.guessing(texts, scale))
            : outset.tariff.asking(judgments, sample);
    if (outset.settings.get(Settings.MODE) != Mode.EXACT || !scale.equals(Range.ONE)) {
      estimate = outset.allowForRerun(Work.of(question), input, estimate);
    }
    String plain = open == 0 ? Asking.STORED : Asking.ALL;
    return new Forecast(
        guesses ? outset.audited("learns to guess from embeddings") : plain,
        estimate.plus(Tariff.lookingUp(scale.times(texts.size()))),
        Range.ONE);
  }

  private Range errors(Question.Classify question, DistinctRows rows, AnswerSheet sheet) {
    Range usual = LearningCurve.usualErrorsOfClassify(question.labels().size());
    if (outset.effort == Effort.GLANCE || outset.effort == Effort.PILOT) {
      return usual;
    }
    int[] order = pilots.order(rows, IntStream.range(0, rows.size()).toArray());
    int[] pilot =
        Arrays.stream(order).limit(pilots.claim(Work.of(question), order.length)).toArray();
    pilots.run(() -> outset.asker.ask(sheet, pilot, Errand.PLAIN));
    if (sheet.size() - sheet.unasked().length < Rehearsal.FEWEST_ANSWERS) {
      return usual;
    }
    List<String> sample = Rehearsal.sample(rows, order, text -> sheet.get(text) != null).texts(0);
    AnswerSheet known = outset.asker.open(question, new Texts(sample));
    Guesser guesser = Classifier.guesser(outset.context, question, sample, known);
    return LearningCurve.errorsShown(Rehearsal.doubts(guesser.learn().get(0), known.unasked()));
  }
}
