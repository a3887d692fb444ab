package dev.tufa.duckdb;

import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Tokens;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** A model for joins, whose answers and proposals a test sets. */
final class PairLlm implements Llm {
  BiFunction<String, String, Answer> matches = (left, right) -> Answer.NO;
  Function<String, Answer> classes = text -> Answer.NONE;
  Answer rewrite = Answer.NONE;
  Answer split = Answer.NONE;
  final List<Request> requests = new CopyOnWriteArrayList<>();

  long judgments() {
    return requests.stream().mapToLong(Request::judgments).sum();
  }

  @Override
  public Profile profile() {
    return new Profile("pairs", "pairs", true, 25, 50, 8_000, 100, 1);
  }

  @Override
  public boolean proposesRewrites() {
    return true;
  }

  @Override
  public Reply ask(Request request) {
    requests.add(request);
    return new Reply(
        request.items().stream().flatMap(item -> answers(request.question(), item)).toList(),
        Tokens.of(request, profile()));
  }

  private Stream<Answer> answers(Question question, Item item) {
    if (question instanceof Question.Match) {
      return item.candidates().stream().map(other -> matches.apply(item.text(), other));
    } else if (question instanceof Question.Classify) {
      return Stream.of(classes.apply(item.text()));
    }
    return Stream.of(question instanceof Question.Rewrite ? rewrite : split);
  }
}
