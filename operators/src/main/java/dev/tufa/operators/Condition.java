package dev.tufa.operators;

import dev.tufa.core.question.Question;
import java.io.Serializable;
import java.util.List;

/** The whole semantic condition of a filter, in SQL's logic of TRUE, FALSE and NULL. */
public sealed interface Condition extends Serializable {
  /** A question about the text in a column; NULL if there is no text, or no answer. */
  record Means(Question.Filter question, int column) implements Condition {}

  /** A part that the engine has worked out: its column holds "true", "false" or NULL. */
  record Given(int column) implements Condition {}

  /** SQL's NOT. */
  record Not(Condition operand) implements Condition {}

  /** SQL's AND. */
  record And(List<Condition> operands) implements Condition {}

  /** SQL's OR. */
  record Or(List<Condition> operands) implements Condition {}
}
