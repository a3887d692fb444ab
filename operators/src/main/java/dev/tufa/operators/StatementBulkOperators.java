package dev.tufa.operators;

import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.classify.LabelTopic;
import dev.tufa.operators.cluster.Clusters;
import dev.tufa.operators.filter.ConditionTopic;
import dev.tufa.operators.forecast.Recorder;
import dev.tufa.operators.forecast.Work;
import dev.tufa.operators.routing.BulkCascade;
import dev.tufa.operators.routing.Topic;
import dev.tufa.operators.score.TopScores;
import dev.tufa.operators.similarity.Similarity;
import dev.tufa.operators.steps.AskingAll;
import java.util.Optional;
import java.util.OptionalInt;

/** One statement's operators for large inputs, which share all with those for small ones. */
record StatementBulkOperators(
    StatementContext context, Asker asker, Recorder recorder, AskingAll all, Clusters clusters)
    implements BulkOperators {
  @Override
  public BulkAnswers filter(Condition condition, BulkRows input, double share) {
    var topic =
        new ConditionTopic(context, asker, condition, Claim.ofFilter(recall(), precision()));
    return recorder.stage(
        Work.filter(condition),
        input,
        share,
        cascade(topic, input, share).orElseGet(() -> all.filter(condition, input)));
  }

  @Override
  public BulkAnswers sharedFilter(Question.Filter question, BulkRows input, double share) {
    var topic =
        new ConditionTopic(
            context,
            asker,
            new Condition.Means(question, 0),
            Claim.ofColumn(recall(), precision()));
    return recorder.stage(
        Work.sharedFilter(question),
        input,
        share,
        cascade(topic, input, share).orElseGet(() -> all.each(question, input)));
  }

  @Override
  public BulkAnswers classify(Question.Classify question, BulkRows input, double share) {
    var topic = new LabelTopic(context, asker, question, share);
    return recorder.stage(
        Work.of(question),
        input,
        share,
        cascade(topic, input, share).orElseGet(() -> all.each(question, input)));
  }

  @Override
  public BulkAnswers askEach(Question question, BulkRows input) {
    return recorder.asked(question, input, all.each(question, input));
  }

  @Override
  public BulkAnswers match(Question.Match question, BulkRows input) {
    return recorder.asked(question, input, all.pairs(question, input));
  }

  @Override
  public BulkAnswers top(
      Question.Score question, BulkRows input, long rows, boolean highest, double share) {
    return recorder.stage(
        Work.top(question, rows, highest),
        input,
        share,
        new TopScores(context, asker)
            .top(question, input, rows, highest, share)
            .orElseGet(() -> all.each(question, input)));
  }

  @Override
  public BulkAnswers cluster(String by, OptionalInt groups, BulkRows input) {
    return recorder.stage(Work.cluster(by, groups), input, 1, clusters.cluster(by, groups, input));
  }

  @Override
  public BulkAnswers similarity(BulkRows input) {
    return new Similarity(context).of(input);
  }

  @Override
  public BulkAnswers explain(Question question, BulkRows input) {
    return all.reasons(question, input);
  }

  /** No embedding shows what is in an image, so each is asked about. */
  private Optional<BulkAnswers> cascade(Topic topic, BulkRows input, double share) {
    return input.holdsImages()
        ? Optional.empty()
        : BulkCascade.run(context, asker, topic, input, share);
  }

  private double recall() {
    return context.settings().get(Settings.RECALL);
  }

  private double precision() {
    return context.settings().get(Settings.PRECISION);
  }
}
