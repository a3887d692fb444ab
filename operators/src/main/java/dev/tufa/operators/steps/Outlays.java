package dev.tufa.operators.steps;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Tariff;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Pairs;
import dev.tufa.operators.asking.Series;
import dev.tufa.operators.asking.Subjects;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.cascade.WeightedTexts;
import dev.tufa.operators.condition.Conditions;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.why.Reasons;
import java.util.stream.IntStream;

/** Works out from a sample what it takes to ask about all of a large input. */
public record Outlays(StatementContext context, Asker asker, BulkRows input) {
  private static final int SAMPLE = 5_000;
  private static final Fingerprint TICKET = Fingerprint.of("outlay");

  /** Standard errors between a count in the sample and the least that is believed of it. */
  private static final int ERRORS = 3;

  /** The sample's texts may be longer than the others by chance. */
  private static final double CERTAIN_LENGTH = 0.9;

  /** Other pages may pack their pairs better than the one that is looked at. */
  private static final double CERTAIN_PACKING = 0.7;

  public Series.Outlay each(Question question) {
    return scaled(open(question, new Texts(new WeightedTexts(sample()).texts())), 1, 1);
  }

  /** Only each row's next question is certain, and rows may share its text. */
  public Series.Outlay filter(Condition condition) {
    DistinctRows sample = sample();
    var judge = new Judge(condition, sample, asker);
    int[] open = judge.unsettled(judge.rows());
    var next =
        new Tariff.Sample(judge.estimate(open), Math.min(open.length, judge.countTexts(open)));
    long twins =
        Conditions.questions(condition)
            .mapToLong(means -> twins(sample, means.column()))
            .max()
            .orElse(0);
    double unseen = input.columns() == 1 ? 0 : twins + ERRORS * Math.sqrt(twins + 1.0);
    // The sample's own texts are asked about whatever the others hold.
    return scaled(next, 1 / repeats((double) twins), Math.max(1 / scale(), 1 / repeats(unseen)));
  }

  /** Neighbouring pairs share texts and so requests, which a page shows and a sample does not. */
  public Series.Outlay pairs(Question.Match question) {
    Tariff.Sample apart = open(question, Pairs.of(sample()));
    Pairs pairs = Pairs.of(input.pages().fold(page -> page, Outlays::drawOne).distinct());
    Usage together = asker.estimate(question, pairs, IntStream.range(0, pairs.size()).toArray());
    Usage usage = together.times(apart.judgments() / Math.max(1, pairs.size()));
    return scaled(
        usage.total() < apart.usage().total() ? new Tariff.Sample(usage, apart.judgments()) : apart,
        1,
        CERTAIN_PACKING);
  }

  public Series.Outlay reasons(Question about) {
    Texts prompts = new Reasons(context, asker).prompts(about, sample());
    return scaled(open(new Question.Reason(about), prompts), 1, 1);
  }

  private DistinctRows sample() {
    return input.sample(SAMPLE, TICKET).distinct();
  }

  private double scale() {
    return Math.max(1, (double) input.size() / SAMPLE);
  }

  private Tariff.Sample open(Question question, Subjects subjects) {
    return asker.sample(question, subjects, asker.open(question, subjects).unasked());
  }

  /** The factors are the likely and the least share of the scaled sample that is asked about. */
  private Series.Outlay scaled(Tariff.Sample sample, double likely, double least) {
    double times = Math.max(1, scale() * likely);
    double counted = Math.max(0, 1 - ERRORS / Math.sqrt(Math.max(1, sample.judgments())));
    return new Series.Outlay(
        Math.round(times * sample.judgments()),
        sample.usage().times(times),
        CERTAIN_LENGTH * counted * Math.min(1, scale() * least / times));
  }

  /** How many rows share a row's text on average, if so many pairs of the sample's rows do. */
  private double repeats(double twins) {
    return 1 + 2 * twins * scale() / Math.min(SAMPLE, input.size());
  }

  private static long twins(DistinctRows sample, int column) {
    int[] counts = new int[sample.texts(column).size()];
    long twins = 0;
    for (int row = 0; row < sample.size(); row++) {
      if (sample.code(column, row) != DistinctRows.NULL) {
        twins += counts[sample.code(column, row)]++;
      }
    }
    return twins;
  }

  private static Page drawOne(Page first, Page second) {
    return lot(first) <= lot(second) ? first : second;
  }

  private static long lot(Page page) {
    return page.size() == 0 ? Long.MAX_VALUE : Fingerprint.of(Long.toString(page.number(0))).high();
  }
}
