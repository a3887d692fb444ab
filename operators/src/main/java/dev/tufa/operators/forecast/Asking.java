package dev.tufa.operators.forecast;

import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Audits;
import dev.tufa.cost.Cascades;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.LearningCurve;
import dev.tufa.cost.Range;
import dev.tufa.cost.Tariff;
import dev.tufa.operators.asking.Pairs;
import dev.tufa.operators.asking.Subjects;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.cascade.WeightedTexts;
import dev.tufa.operators.passage.LongTexts;
import java.util.Collections;
import java.util.List;

/** Forecasts the operators that ask about all that they are given. */
final class Asking {
  static final String ALL = "asks about every text";
  static final String STORED = "has every answer stored";

  /** A text that cannot be read yet is priced as a sentence or two. */
  private static final List<String> USUAL_TEXTS = Collections.nCopies(100, "word ".repeat(30));

  private static final Range PAGES = new Range(1, 3, 50);

  private final Outset outset;

  Asking(Outset outset) {
    this.outset = outset;
  }

  Forecast each(Question question, Prospect input) {
    Forecast forecast =
        all(question, new Texts(new WeightedTexts(input.rows()).texts()), input, ALL);
    return question instanceof Question.Extract
        ? new Forecast(
            forecast.method(), outset.allowForRewrite(input, forecast.estimate()), Range.ONE)
        : forecast;
  }

  Forecast pairs(Question.Match question, Prospect input) {
    return all(question, Pairs.of(input.rows()), input, "asks about every pair");
  }

  /**
   * The texts will end in their answers, so no stored one can be found yet. Guesses cost nothing.
   */
  Forecast reasons(Question about, Prospect input) {
    Llm.Profile profile = outset.context.llm().profile();
    // Of a long text, only one passage is read again.
    List<String> texts =
        new WeightedTexts(input.rows())
            .texts().stream()
                .map(
                    text ->
                        LongTexts.isLong(about, text, profile)
                            ? LongTexts.passages(text, profile).get(0)
                            : text)
                .toList();
    Estimate estimate =
        outset.tariff.asking(
            input.scale().times(input.rows().size()).fromZero(),
            outset.sample(new Question.Reason(about), texts));
    return new Forecast("asks for the reason of each of its answers", estimate, Range.ONE);
  }

  Forecast pages(Question.Acquire question) {
    Estimate estimate =
        outset.tariff.asking(PAGES, outset.sample(question, USUAL_TEXTS.subList(0, 1)));
    return new Forecast("asks for rows, page by page", estimate, Range.ONE);
  }

  /** Any of the texts may turn out to be repeats, or to have stored answers. */
  Forecast unseen(Question question, Range texts) {
    double risk = Audits.risk(outset.settings, 1);
    Range judgments = texts;
    if (question instanceof Question.Filter) {
      judgments =
          Cascades.forFilter(outset.settings, risk)
              .judgments(texts, 0, Range.ANY_SHARE, LearningCurve.usualErrorsOfFilter(0.5));
    } else if (question instanceof Question.Classify classify) {
      int labels = classify.labels().size();
      judgments =
          Cascades.forClassify(outset.settings, risk, labels)
              .judgments(texts, 0, Range.ONE, LearningCurve.usualErrorsOfClassify(labels));
    }
    return new Forecast(
        judgments.likely() < texts.likely()
            ? outset.audited("learns to guess from embeddings")
            : ALL,
        outset.tariff.asking(judgments.fromZero(), outset.sample(question, USUAL_TEXTS)),
        Range.ANY_SHARE);
  }

  private Forecast all(Question question, Subjects subjects, Prospect input, String method) {
    int[] open = outset.asker.open(question, subjects).unasked();
    Estimate estimate =
        outset.tariff.asking(
            input.scale().times(open.length), outset.asker.sample(question, subjects, open));
    if (!input.scale().equals(Range.ONE)) {
      estimate = outset.allowForRerun(Work.of(question), input, estimate);
    }
    return new Forecast(
        open.length == 0 ? STORED : method,
        estimate.plus(Tariff.lookingUp(input.scale().times(subjects.size()))),
        Range.ONE);
  }
}
