package dev.tufa.operators.condition;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.question.Answer;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.routing.Bindings;
import dev.tufa.operators.routing.Topic;
import java.util.Optional;

/** A condition with the answers that bind it, which a worker can evaluate without the store. */
public record BoundCondition(Condition condition, Bindings bindings) implements Topic.Given {
  /** The chance of a YES for a question about the text with some code in its column. */
  public interface Chances {
    double ofYes(Condition.Means means, int code);
  }

  /** As {@link Judge#answer}, if no question can change whether the row passes. */
  @Override
  public Optional<Answer> answer(DistinctRows rows, int row) {
    Chances unknown = (means, code) -> 0.5;
    Outlook outlook = outlook(rows, row, true, unknown);
    if (!outlook.settled()) {
      return Optional.empty();
    } else if (outlook.passes()) {
      return Optional.of(Answer.YES);
    }
    return Optional.of(
        outlook(rows, row, false, unknown).passes()
            ? Answer.NO
            : failure(rows, row).orElse(Answer.NONE));
  }

  /** The chance that the row passes, taking its parts as independent. */
  public double chance(DistinctRows rows, int row, Chances chances) {
    return outlook(rows, row, true, chances).chance();
  }

  private Optional<Answer> failure(DistinctRows rows, int row) {
    return Conditions.questions(condition)
        .flatMap(
            means ->
                Optional.ofNullable(rows.text(means.column(), row))
                    .flatMap(text -> bindings.find(means.question(), text))
                    .stream())
        .filter(Answer.Failed.class::isInstance)
        .findFirst();
  }

  private Outlook outlook(DistinctRows rows, int row, boolean value, Chances chances) {
    return new Evaluator(
            rows,
            (means, at, wanted) -> {
              Optional<Answer> bound =
                  bindings.find(means.question(), requireNonNull(rows.text(means.column(), at)));
              if (bound.isPresent()) {
                return Outlook.of(bound.get().equals(Answer.of(wanted)));
              }
              double yes = chances.ofYes(means, rows.code(means.column(), at));
              return new Outlook(wanted ? yes : 1 - yes, 1, means);
            })
        .outlook(condition, row, value);
  }
}
