package dev.tufa.operators;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.acquire.Acquirer;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Pairs;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.classify.Classifier;
import dev.tufa.operators.cluster.Clusters;
import dev.tufa.operators.filter.FilterStage;
import dev.tufa.operators.join.SemanticJoin;
import dev.tufa.operators.resolve.Resolver;
import dev.tufa.operators.score.TopScores;
import dev.tufa.operators.similarity.Similarity;
import dev.tufa.operators.summary.Summarizer;
import dev.tufa.operators.why.Reasons;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The operators of one statement, which share its budget and all that it has decided. */
final class StatementOperators implements Operators {
  private final StatementContext context;
  private final Asker asker;
  private final Classifier classifier;
  private final TopScores topScores;
  private final SemanticJoin joins;
  private final Resolver resolver;
  private final Clusters clusters;
  private final Summarizer summarizer;
  private final Similarity similarity;
  private final Acquirer acquirer;
  private final Reasons reasons;

  StatementOperators(StatementContext context) {
    this.context = context;
    this.asker = new Asker(context);
    this.classifier = new Classifier(context, asker);
    this.topScores = new TopScores(context, asker);
    this.joins = new SemanticJoin(context, asker);
    this.resolver = new Resolver(context, asker);
    this.clusters = new Clusters(context, asker);
    this.summarizer = new Summarizer(context, asker);
    this.similarity = new Similarity(context, asker);
    this.acquirer = new Acquirer(context, asker);
    this.reasons = new Reasons(context, asker);
  }

  @Override
  public List<Answer> filter(Condition condition, DistinctRows input, double share) {
    return new FilterStage(
            context, asker, condition, input, Claim.ofFilter(recall(), precision()), share)
        .run();
  }

  @Override
  public List<Answer> sharedFilter(Question.Filter question, DistinctRows input, double share) {
    List<Fingerprint> subjects = input.texts(0).stream().map(Fingerprint::of).toList();
    Map<Fingerprint, Answer> decided = asker.decided(question);
    // A text that was decided before stays out of this promise: a guess must not count as right.
    long[] weights = new long[subjects.size()];
    for (int row : rowsWithTexts(input, 1)) {
      weights[input.code(0, row)] += input.weight(row);
    }
    int[] fresh =
        IntStream.range(0, weights.length)
            .filter(code -> weights[code] > 0 && !decided.containsKey(subjects.get(code)))
            .toArray();
    if (fresh.length > 0) {
      var rest =
          new DistinctRows(
              List.of(input.texts(0)),
              new int[][] {fresh},
              Arrays.stream(fresh).mapToLong(code -> weights[code]).toArray());
      List<Answer> answers =
          new FilterStage(
                  context,
                  asker,
                  new Condition.Means(question, 0),
                  rest,
                  Claim.ofColumn(recall(), precision()),
                  share)
              .run();
      for (int i = 0; i < fresh.length; i++) {
        asker.decide(question, subjects.get(fresh[i]), answers.get(i));
      }
    }
    return byRow(input, 1, row -> decided.get(subjects.get(input.code(0, row))));
  }

  @Override
  public List<Answer> askEach(Question question, DistinctRows input) {
    int[] codes =
        Arrays.stream(rowsWithTexts(input, 1))
            .map(row -> input.code(0, row))
            .sorted()
            .distinct()
            .toArray();
    context.meter().sawTexts(codes.length);
    var texts = new Texts(Arrays.stream(codes).mapToObj(input.texts(0)::get).toList());
    AnswerSheet sheet = asker.askAll(question, texts);
    context.meter().promise(Promise.EXACT);
    return byRow(input, 1, row -> sheet.get(Arrays.binarySearch(codes, input.code(0, row))));
  }

  @Override
  public List<Answer> match(Question.Match question, DistinctRows input) {
    int[] rows = rowsWithTexts(input, 2);
    context.meter().sawPairs(rows.length);
    var pairs =
        new Pairs(
            new Texts(input.texts(0)),
            Arrays.stream(rows).map(row -> input.code(0, row)).toArray(),
            new Texts(input.texts(1)),
            Arrays.stream(rows).map(row -> input.code(1, row)).toArray());
    AnswerSheet sheet = asker.askAll(question, pairs);
    context.meter().promise(Promise.EXACT);
    return byRow(input, 2, row -> sheet.get(Arrays.binarySearch(rows, row)));
  }

  @Override
  public List<Answer> classify(Question.Classify question, DistinctRows input, double share) {
    return classifier.classify(question, input, share);
  }

  @Override
  public List<Answer> top(
      Question.Score question, DistinctRows input, long rows, boolean highest, double share) {
    return topScores.top(question, input, rows, highest, share);
  }

  @Override
  public List<Pairing> join(Question.Match question, JoinSide left, JoinSide right, double share) {
    return joins.join(question, left, right, share);
  }

  @Override
  public List<Pairing> joinAmong(Question.Match question, DistinctRows pairs, double share) {
    return joins.joinAmong(question, pairs, share);
  }

  @Override
  public List<Answer> resolve(Question.Match question, DistinctRows input) {
    return resolver.resolve(question, input);
  }

  @Override
  public List<Answer> cluster(String by, OptionalInt groups, DistinctRows input) {
    return clusters.cluster(by, groups, input);
  }

  @Override
  public List<Answer> summarize(Question.Summarize question, List<List<String>> groups) {
    return summarizer.summarize(question, groups);
  }

  @Override
  public List<Answer> similarity(DistinctRows input) {
    return similarity.of(input);
  }

  @Override
  public Answer acquire(Question.Acquire question) {
    return acquirer.acquire(question);
  }

  @Override
  public List<Answer> explain(Question question, DistinctRows input) {
    return reasons.explain(question, input);
  }

  private double recall() {
    return context.settings().get(Settings.RECALL);
  }

  private double precision() {
    return context.settings().get(Settings.PRECISION);
  }

  /** An answer for each row, which is NONE where one of the first columns is NULL. */
  private static List<Answer> byRow(
      DistinctRows input, int columns, IntFunction<@Nullable Answer> answers) {
    return IntStream.range(0, input.size())
        .mapToObj(
            row -> hasTexts(input, columns, row) ? requireNonNull(answers.apply(row)) : Answer.NONE)
        .toList();
  }

  private static int[] rowsWithTexts(DistinctRows input, int columns) {
    return IntStream.range(0, input.size()).filter(row -> hasTexts(input, columns, row)).toArray();
  }

  private static boolean hasTexts(DistinctRows input, int columns, int row) {
    for (int column = 0; column < columns; column++) {
      if (input.code(column, row) == DistinctRows.NULL) {
        return false;
      }
    }
    return true;
  }
}
