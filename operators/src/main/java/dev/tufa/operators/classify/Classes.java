package dev.tufa.operators.classify;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.operators.audit.Ledger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers what a text's answer can be: each label, then "none fits", then anything else. */
final class Classes {
  private final List<Label> labels;
  private final List<Answer> answers;
  private final Map<Answer, Integer> numbers = new HashMap<>();

  /** The numbers depend on the labels' names alone, and not on their order or repetition. */
  Classes(Question.Classify question) {
    if (question.labels().isEmpty()) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY,
          "CLASSIFY has no labels. List some after INTO, or use a subquery that returns rows.");
    }
    this.labels =
        question.labels().stream()
            .distinct()
            .sorted(Comparator.comparing(Label::name).thenComparing(Label::description))
            .toList();
    this.answers =
        Stream.concat(labels.stream().map(Classes::answer).distinct(), Stream.of(Answer.NONE))
            .toList();
    answers.forEach(answer -> numbers.put(answer, numbers.size()));
  }

  /** How many classes can be guessed. They are numbered from 0. */
  int size() {
    return answers.size();
  }

  List<Label> labels() {
    return labels;
  }

  int number(Label label) {
    return number(answer(label));
  }

  /** A failure has the number {@link #size}, which is never guessed, so it refutes any guess. */
  int number(@Nullable Answer answer) {
    return answer == null ? Ledger.UNKNOWN : numbers.getOrDefault(answer, size());
  }

  Answer answer(int number) {
    return answers.get(number);
  }

  private static Answer answer(Label label) {
    return new Answer.Value(label.name());
  }
}
