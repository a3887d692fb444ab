package dev.tufa.operators.why;

import static java.util.Objects.requireNonNullElse;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.DistinctRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row of WHY's input: what a question was asked about, and the answer as SQL spelled it. */
record Case(int row, List<String> texts, Fingerprint subject, @Nullable String answer) {
  /** Empty if a text is NULL, so that nothing was asked. */
  static Optional<Case> of(DistinctRows input, int row) {
    int last = input.columns() - 1;
    List<String> texts = new ArrayList<>();
    for (int column = 0; column < last; column++) {
      String text = input.text(column, row);
      if (text == null) {
        return Optional.empty();
      }
      texts.add(text);
    }
    Fingerprint subject =
        texts.stream().map(Fingerprint::of).reduce(Fingerprint::then).orElseThrow();
    return Optional.of(new Case(row, texts, subject, input.text(last, row)));
  }

  /**
   * Whether the row got this answer of the LLM's. A rerun keeps its guess where the LLM has since
   * said otherwise. Only verdicts and labels are guessed, and SQL may respell other values.
   */
  boolean got(Question question, @Nullable Answer stored) {
    if (stored instanceof Answer.Verdict verdict) {
      return Boolean.toString(verdict.holds()).equalsIgnoreCase(answer);
    } else if (stored != null && question instanceof Question.Classify) {
      return stored.equals(answer == null ? Answer.NONE : new Answer.Value(answer));
    }
    return stored != null;
  }

  String prompt() {
    return prompt(String.join("\n", texts));
  }

  /** Asks for the reason in this part of the text. */
  String prompt(String part) {
    return part + "\nAnswer: " + requireNonNullElse(answer, "none");
  }
}
