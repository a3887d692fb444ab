package dev.tufa.operators.classify;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.cascade.Guesser;
import dev.tufa.operators.stage.SharedColumn;
import java.util.List;

/**
 * Gives each text one of some labels, or none: by asking about them all, or through the cascade.
 */
public final class Classifier {
  private final StatementContext context;
  private final Asker asker;

  public Classifier(StatementContext context, Asker asker) {
    this.context = context;
    this.asker = asker;
  }

  /**
   * An answer for each row of the input: a label's name, NONE, or a failure.
   *
   * @param share this call's part of the chance that the statement may break its promise
   */
  public List<Answer> classify(Question.Classify question, DistinctRows input, double share) {
    Classes classes = new Classes(question);
    return SharedColumn.decide(
        asker,
        question,
        input,
        fresh -> new ClassifyStage(context, asker, question, classes, fresh, share).run());
  }

  /** The cascade's guesser, for the texts of a sheet. It embeds them. */
  public static Guesser guesser(
      StatementContext context, Question.Classify question, List<String> texts, AnswerSheet sheet) {
    return new LabelGuesser(context, texts, new Classes(question), sheet);
  }
}
