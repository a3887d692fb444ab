package dev.tufa.agent.eval;

import dev.tufa.core.meter.Bill;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a run found.
 *
 * @param bill of all that was spent, on an attempt that was cut short too
 * @param cutShort why not all attempts were made, and the cure
 */
public record Scores(
    List<Question> questions,
    int rounds,
    List<Attempt> attempts,
    Bill bill,
    Optional<String> cutShort) {

  List<Attempt> attemptsAt(Question question) {
    return attempts.stream().filter(one -> one.question().number() == question.number()).toList();
  }

  /** The questions that were attempted at least so often. */
  List<Question> tried(int times) {
    return questions.stream().filter(question -> attemptsAt(question).size() >= times).toList();
  }

  /** The chance that one of k attempts passes, averaged over the questions that had as many. */
  OptionalDouble passAt(int k) {
    return tried(k).stream()
        .map(this::attemptsAt)
        .mapToDouble(made -> passAt(k, made.size(), made.stream().filter(Attempt::passed).count()))
        .average();
  }

  /** The unbiased estimate, 1 - C(failed, k) / C(made, k), as a product that cannot overflow. */
  static double passAt(int k, long made, long passed) {
    double allFail = 1;
    for (int drawn = 0; drawn < k; drawn++) {
      allFail *= Math.max(0, made - passed - drawn) / (double) (made - drawn);
    }
    return 1 - allFail;
  }
}
