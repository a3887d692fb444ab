package dev.tufa.operators;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.image.Tickets;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.DailyBudget;
import dev.tufa.operators.acquire.Acquirer;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Pairs;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.cascade.WeightedTexts;
import dev.tufa.operators.classify.Classifier;
import dev.tufa.operators.cluster.Clusters;
import dev.tufa.operators.count.Counter;
import dev.tufa.operators.count.Samples;
import dev.tufa.operators.filter.FilterStage;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.operators.forecast.Forecaster;
import dev.tufa.operators.forecast.Recorder;
import dev.tufa.operators.forecast.Work;
import dev.tufa.operators.join.SemanticJoin;
import dev.tufa.operators.joinrewrite.JoinRewriter;
import dev.tufa.operators.pins.PinnedJoin;
import dev.tufa.operators.pins.PinnedRows;
import dev.tufa.operators.pins.Pins;
import dev.tufa.operators.resolve.Resolver;
import dev.tufa.operators.rewrite.Leeway;
import dev.tufa.operators.rewrite.Proposals;
import dev.tufa.operators.rewrite.Trials;
import dev.tufa.operators.score.TopScores;
import dev.tufa.operators.similarity.Similarity;
import dev.tufa.operators.stage.SharedColumn;
import dev.tufa.operators.steps.AskingAll;
import dev.tufa.operators.summary.Summarizer;
import dev.tufa.operators.why.Reasons;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The operators of one statement, which share its budget and all that it has decided. */
final class StatementOperators implements Operators {
  private final StatementContext context;
  private final Asker asker;
  private final Recorder recorder;
  private final PinnedRows pinned;
  private final Classifier classifier;
  private final TopScores topScores;
  private final SemanticJoin joins;
  private final Resolver resolver;
  private final Clusters clusters;
  private final Summarizer summarizer;
  private final Similarity similarity;
  private final Acquirer acquirer;
  private final Reasons reasons;

  StatementOperators(StatementContext context, Recorder recorder, Pins pins) {
    this(context, new Asker(context), recorder, pins);
  }

  private StatementOperators(StatementContext context, Asker asker, Recorder recorder, Pins pins) {
    this.pinned = new PinnedRows(pins, context);
    this.recorder = recorder;
    this.context = context;
    this.asker = asker;
    this.classifier = new Classifier(context, asker);
    this.topScores = new TopScores(context, asker);
    this.joins = new SemanticJoin(context, asker);
    this.resolver = new Resolver(context, asker);
    this.clusters = new Clusters(context, asker);
    this.summarizer = new Summarizer(context, asker);
    this.similarity = new Similarity(context);
    this.acquirer = new Acquirer(context, asker);
    this.reasons = new Reasons(context, asker);
  }

  @Override
  public Operators with(Settings settings) {
    return settings.equals(context.settings()) ? this : within(context.with(settings));
  }

  @Override
  public Operators uncounted() {
    return within(context.uncounted());
  }

  @Override
  public Operators forPilot() {
    return new StatementOperators(context.uncounted(), Recorder.NONE, Pins.NONE);
  }

  @Override
  public Optional<BulkOperators> bulk() {
    StatementContext exact = context.with(context.settings().with("mode", "exact"));
    var all =
        new AskingAll(
            context,
            asker,
            inSteps -> new StatementOperators(exact, inSteps, Recorder.NONE, Pins.NONE));
    return pinned.pins().equals(Pins.NONE)
        ? Optional.of(new StatementBulkOperators(context, asker, recorder, all, clusters))
        : Optional.empty();
  }

  @Override
  public Forecaster forecaster(Effort effort) {
    return new Forecaster(context.uncounted(), effort);
  }

  @Override
  public Proposals proposals(Effort effort) {
    return new Proposals(context.uncounted(), effort);
  }

  @Override
  public DailyBudget dailyBudget() {
    return DailyBudget.of(context.settings(), context.store());
  }

  @Override
  public Trials trials(Leeway leeway) {
    return new Trials(context, asker, leeway);
  }

  @Override
  public List<Answer> filter(Condition condition, DistinctRows input, double share) {
    var stage =
        new FilterStage(
            context, asker, condition, input, Claim.ofFilter(recall(), precision()), share);
    return recorder.stage(Work.filter(condition), input, share, stage.run());
  }

  @Override
  public List<Answer> sharedFilter(Question.Filter question, DistinctRows input, double share) {
    return pinned.judge(question, 1, input, rows -> decide(question, rows, share));
  }

  private List<Answer> decide(Question.Filter question, DistinctRows input, double share) {
    var condition = new Condition.Means(question, 0);
    List<Claim> claims = Claim.ofColumn(recall(), precision());
    List<Answer> answers =
        SharedColumn.decide(
            asker,
            question,
            input,
            fresh -> new FilterStage(context, asker, condition, fresh, claims, share).run());
    return recorder.stage(Work.sharedFilter(question), input, share, answers);
  }

  @Override
  public List<Answer> askEach(Question question, DistinctRows input) {
    return pinned.judge(question, 1, input, rows -> askTexts(question, rows));
  }

  private List<Answer> askTexts(Question question, DistinctRows input) {
    var texts = new WeightedTexts(input);
    context.meter().sawTexts(texts.size());
    AnswerSheet sheet = asker.askAll(question, new Texts(texts.texts()));
    Map<Fingerprint, Answer> decided = asker.decided(question);
    // A rewrite's guesses have been promised for where they were made.
    if (decided.isEmpty()
        || texts.texts().stream()
            .noneMatch(text -> decided.get(Fingerprint.of(text)) instanceof Answer.Value)) {
      context.meter().promise(Promise.EXACT);
    }
    return recorder.asked(question, texts.byRow(text -> requireNonNull(sheet.get(text))));
  }

  @Override
  public List<Answer> match(Question.Match question, DistinctRows input) {
    return pinned.judge(question, 2, input, rows -> askPairs(question, rows));
  }

  private List<Answer> askPairs(Question.Match question, DistinctRows input) {
    int[] rows = Pairs.rowsOf(input);
    context.meter().sawPairs(rows.length);
    AnswerSheet sheet = asker.askAll(question, Pairs.of(input));
    context.meter().promise(Promise.EXACT);
    return recorder.asked(
        question,
        IntStream.range(0, input.size())
            .map(row -> Arrays.binarySearch(rows, row))
            .mapToObj(pair -> pair < 0 ? Answer.NONE : requireNonNull(sheet.get(pair)))
            .toList());
  }

  @Override
  public List<Answer> classify(Question.Classify question, DistinctRows input, double share) {
    return pinned.judge(
        question,
        1,
        input,
        rows ->
            recorder.stage(
                Work.of(question), rows, share, classifier.classify(question, rows, share)));
  }

  @Override
  public List<Answer> top(
      Question.Score question, DistinctRows input, long rows, boolean highest, double share) {
    List<Answer> scores = topScores.top(question, input, rows, highest, share);
    return recorder.stage(Work.top(question, rows, highest), input, share, scores);
  }

  @Override
  public List<Pairing> join(Question.Match question, JoinInput input, double share) {
    return new PinnedJoin(pinned.pins(), context, question)
        .join(
            input,
            share,
            (part, risk) ->
                recorder.joined(question, part, risk, joins.join(question, part, risk)));
  }

  @Override
  public JoinRewriter rewriter(Question.Match question, JoinInput input, Effort effort) {
    return JoinRewriter.of(context, asker, question, input, effort);
  }

  @Override
  public List<Answer> resolve(Question.Match question, DistinctRows input) {
    Tickets.refuse("RESOLVE", input.texts(0));
    return pinned.resolve(
        question,
        input,
        spellings -> {
          resolver.keep(question, spellings);
          return recorder.stage(
              Work.resolve(question), input, 1, resolver.resolve(question, input));
        },
        resolver::hasFailed);
  }

  @Override
  public List<Answer> cluster(String by, OptionalInt groups, DistinctRows input) {
    Tickets.refuse("CLUSTER", input.texts(0));
    return pinned.cluster(
        by,
        groups,
        input,
        () ->
            recorder.stage(
                Work.cluster(by, groups), input, 1, clusters.cluster(by, groups, input)));
  }

  @Override
  public List<Answer> summarize(Question.Summarize question, List<List<String>> groups) {
    groups.forEach(group -> Tickets.refuse("SUMMARIZE", group));
    return recorder.summarized(question, groups, summarizer.summarize(question, groups));
  }

  @Override
  public List<Answer> estimateCount(Condition condition, Samples samples) {
    return new Counter(context, condition, samples).run();
  }

  @Override
  public List<Answer> similarity(DistinctRows input, OptionalInt nearest) {
    return nearest.isPresent()
        ? similarity.ofNearest(input, nearest.getAsInt())
        : similarity.of(input);
  }

  @Override
  public Answer acquire(Question.Acquire question) {
    return recorder.acquired(question, acquirer.acquire(question));
  }

  @Override
  public List<Answer> explain(Question question, DistinctRows input) {
    return reasons.explain(question, input);
  }

  private Operators within(StatementContext other) {
    return new StatementOperators(
        other, asker.within(other), recorder.within(other), pinned.pins());
  }

  private double recall() {
    return context.settings().get(Settings.RECALL);
  }

  private double precision() {
    return context.settings().get(Settings.PRECISION);
  }
}
