package dev.tufa.operators.routing;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.operators.asking.Asker;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The answers that no guess may overrule: the statement's earlier decisions, and a person's. */
public record Bindings(Map<Question, Map<Fingerprint, Answer>> answers) implements Serializable {
  static Bindings of(Set<Question> questions, AnswerStore store, Asker asker) {
    Map<Question, Map<Fingerprint, Answer>> answers = new HashMap<>();
    for (Question question : questions) {
      Map<Fingerprint, Answer> bound = new HashMap<>(store.allTaught(question));
      bound.putAll(asker.decided(question));
      if (!bound.isEmpty()) {
        answers.put(question, bound);
      }
    }
    return new Bindings(answers);
  }

  public Optional<Answer> find(Question question, String text) {
    return answers.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(answers.get(question)).map(bound -> bound.get(Fingerprint.of(text)));
  }

  /** They are part of a stage's input. */
  Fingerprint fingerprint() {
    List<String> lines = new ArrayList<>();
    answers.forEach(
        (question, bound) ->
            bound.forEach(
                (text, answer) -> lines.add(question.fingerprint() + " " + text + " " + answer)));
    Collections.sort(lines);
    return Fingerprint.of(lines);
  }
}
