package dev.tufa.operators.classify;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.cascade.WeightedTexts;
import java.util.List;
import java.util.Map;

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
    var all = new WeightedTexts(input);
    List<Fingerprint> subjects = all.texts().stream().map(Fingerprint::of).toList();
    Map<Fingerprint, Answer> decided = asker.decided(question);
    // A text that was decided before stays out of this promise: a guess must not count as right.
    DistinctRows fresh = all.only(text -> !decided.containsKey(subjects.get(text)));
    if (fresh.size() > 0) {
      List<Answer> answers =
          new ClassifyStage(context, asker, question, classes, fresh, share).run();
      for (int text = 0; text < fresh.size(); text++) {
        asker.decide(question, Fingerprint.of(fresh.texts(0).get(text)), answers.get(text));
      }
    }
    return all.byRow(text -> requireNonNull(decided.get(subjects.get(text))));
  }
}
