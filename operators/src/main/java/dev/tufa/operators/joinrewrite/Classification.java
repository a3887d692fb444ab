package dev.tufa.operators.joinrewrite;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.Operators;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.classify.Classifier;
import dev.tufa.operators.join.Pricing;
import dev.tufa.operators.join.Side;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Gives a join's texts their classes through the cascade. It needs no audit of its own, since the
 * pairs get one, and so its guesses must bind no other call of the statement.
 */
final class Classification {
  /**
   * The guesses aim to use this part of the errors that the join may make, which keeps its audit
   * short.
   */
  private static final double ERRORS_USED = 0.25;

  private final Question.Classify question;
  private final StatementContext own;
  private final Classifier classifier;
  private final Map<String, Long> weights = new HashMap<>();

  /** For the texts of these sides. A pair is wrong if any of its texts is. */
  Classification(
      StatementContext context, Question.Match match, List<String> labels, List<Side> sides) {
    Settings settings = context.settings();
    double errors = 1 - Math.max(settings.get(Settings.RECALL), settings.get(Settings.PRECISION));
    this.own =
        context
            .unheard()
            .with(
                settings
                    .with("mode", "fast")
                    .with("max_failures", "1")
                    .with("accuracy", Double.toString(1 - ERRORS_USED * errors / sides.size())));
    this.question =
        new Question.Classify(
            match.instruction(), labels.stream().map(name -> new Label(name, "")).toList());
    this.classifier = new Classifier(own, new Asker(own));
    sides.forEach(
        side ->
            Arrays.stream(side.rows())
                .forEach(row -> weights.merge(side.text(row), side.weight(row), Long::sum)));
  }

  double tokens() {
    return tokens(weights.size());
  }

  /** For so many texts, of which the sides have a sample. */
  double tokens(int texts) {
    return JoinCosts.ofClassifying(
        texts,
        JoinCosts.ofItem(
            question, own.llm().profile(), Pricing.meanTokens(List.copyOf(weights.keySet()))));
  }

  /** The same for rows that stay with the workers. */
  BulkAnswers of(BulkRows rows) {
    return Operators.of(own).forPilot().bulk().orElseThrow().classify(question, rows, 1);
  }

  /** The class of each text, which may be listed twice. */
  List<Answer> of(List<String> texts) {
    List<String> distinct = texts.stream().filter(weights::containsKey).distinct().toList();
    var input =
        new DistinctRows(
            List.of(distinct),
            new int[][] {IntStream.range(0, distinct.size()).toArray()},
            distinct.stream().mapToLong(text -> weights.getOrDefault(text, 1L)).toArray());
    List<Answer> answers = classifier.classify(question, input, 1);
    Map<String, Answer> byText = new HashMap<>();
    IntStream.range(0, distinct.size()).forEach(i -> byText.put(distinct.get(i), answers.get(i)));
    return texts.stream().map(text -> byText.getOrDefault(text, Answer.NONE)).toList();
  }
}
