package dev.tufa.operators.forecast;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.Condition;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.audit.Lottery;
import dev.tufa.operators.condition.Judge;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Has a method for each of the {@link Operators}. A {@code share} means what it does there. */
public final class Forecaster {
  private static final String ASK_ALL = "asks about every text";

  private final StatementContext context;
  private final Effort effort;
  private final Asker asker;

  public Forecaster(StatementContext context, Effort effort) {
    this.context = context;
    this.effort = effort;
    this.asker = new Asker(context).tolerant();
  }

  public Forecast filter(Condition condition, Prospect input, double share) {
    var judge = new Judge(condition, input.rows(), asker);
    int[] open = judge.unsettled(judge.rows());
    int[] sample =
        Lottery.draw(
            judge.rows(),
            row -> 1,
            effort.asks() ? Math.min(40, judge.rows().length / 10) : 0,
            Fingerprint.of("pilot"));
    judge.settle(sample, Judge.Beliefs.SELECTIVITY, Errand.PLAIN);
    long passed = Arrays.stream(sample).filter(row -> judge.answer(row).equals(Answer.YES)).count();
    return new Forecast(
        ASK_ALL,
        estimate(open.length, judge.estimate(open)).times(input.scale()),
        Range.ofShare((double) passed, sample.length));
  }

  public Forecast sharedFilter(Question.Filter question, Prospect input, double share) {
    return filter(new Condition.Means(question, 0), input, share);
  }

  public Forecast askEach(Question question, Prospect input) {
    var texts = new Texts(input.rows().texts(0));
    AnswerSheet sheet = asker.open(question, texts);
    int[] open = IntStream.range(0, texts.size()).filter(text -> sheet.get(text) == null).toArray();
    return new Forecast(
        ASK_ALL,
        estimate(open.length, asker.estimate(question, texts, open)).times(input.scale()),
        Range.ONE);
  }

  public Forecast match(Question.Match question, Prospect pairs) {
    return unseen(question, pairs.scale().times(pairs.rows().size()));
  }

  public Forecast classify(Question.Classify question, Prospect input, double share) {
    return askEach(question, input);
  }

  public Forecast top(
      Question.Score question, Prospect input, long rows, boolean highest, double share) {
    return askEach(question, input);
  }

  /** Each side is as in {@link JoinSide}. */
  public Forecast join(Question.Match question, Prospect left, Prospect right, double share) {
    return unseen(
        question,
        left.scale().times(right.scale()).times((double) left.rows().size() * right.rows().size()));
  }

  public Forecast resolve(Question.Match question, Prospect input) {
    return unseen(question, input.scale().times(input.rows().size()));
  }

  public Forecast cluster(String by, OptionalInt groups, Prospect input) {
    return unseen(new Question.NameGroup(by), Range.of(groups.orElse(10)));
  }

  /** The input is the texts of all the groups together. */
  public Forecast summarize(Question.Summarize question, Prospect input, Range groups) {
    return unseen(question, groups);
  }

  public Forecast similarity(Prospect input) {
    return new Forecast("compares embeddings", Estimate.NONE, Range.ONE);
  }

  public Forecast acquire(Question.Acquire question) {
    return unseen(question, new Range(1, 3, 50));
  }

  public Forecast explain(Question question, Prospect input) {
    return askEach(new Question.Reason(question), input);
  }

  /** For texts that an earlier operator has yet to make, so that only their number is known. */
  public Forecast unseen(Question question, Range texts) {
    return new Forecast(
        ASK_ALL,
        estimate(1, new Usage(50, Tokens.ofAnswer(question))).times(texts),
        Range.ANY_SHARE);
  }

  private Estimate estimate(long judgments, Usage usage) {
    return new Estimate(
        Range.of((double) judgments),
        Range.of((double) usage.total()),
        Range.of(context.meter().price().dollars(usage)),
        Range.of(usage.total() / 5_000.0));
  }
}
