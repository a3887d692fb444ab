package dev.tufa.operators.stage;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.cascade.WeightedTexts;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Decides each text once in a statement, so that calls which guess never disagree. */
public final class SharedColumn {
  private SharedColumn() {}

  /**
   * An answer for each row's text in column 0.
   *
   * @param stage decides the texts that the statement has not decided, given one row for each
   */
  public static List<Answer> decide(
      Asker asker,
      Question question,
      DistinctRows input,
      Function<DistinctRows, List<Answer>> stage) {
    var all = new WeightedTexts(input);
    List<Fingerprint> subjects = all.texts().stream().map(Fingerprint::of).toList();
    Map<Fingerprint, Answer> decided = asker.decided(question);
    // A text that was decided before stays out of this promise: a guess must not count as right.
    DistinctRows fresh = all.only(text -> !decided.containsKey(subjects.get(text)));
    if (fresh.size() > 0) {
      List<Answer> answers = stage.apply(fresh);
      for (int text = 0; text < fresh.size(); text++) {
        asker.decide(question, Fingerprint.of(fresh.texts(0).get(text)), answers.get(text));
      }
    }
    return all.byRow(text -> requireNonNull(decided.get(subjects.get(text))));
  }
}
