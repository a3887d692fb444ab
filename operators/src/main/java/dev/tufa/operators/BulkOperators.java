package dev.tufa.operators;

import dev.tufa.core.question.Question;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import java.util.OptionalInt;

/**
 * Those of the {@link Operators} that can leave their input with the engine's workers. They keep no
 * decision of their own, so the planner must not give them a text that an earlier call has guessed.
 */
public interface BulkOperators {
  BulkAnswers filter(Condition condition, BulkRows input, double share);

  BulkAnswers sharedFilter(Question.Filter question, BulkRows input, double share);

  BulkAnswers classify(Question.Classify question, BulkRows input, double share);

  BulkAnswers askEach(Question question, BulkRows input);

  BulkAnswers match(Question.Match question, BulkRows input);

  BulkAnswers top(
      Question.Score question, BulkRows input, long rows, boolean highest, double share);

  BulkAnswers cluster(String by, OptionalInt groups, BulkRows input);

  /** Of every row: an index lies on the driver, and is not searched. */
  BulkAnswers similarity(BulkRows input);

  BulkAnswers explain(Question question, BulkRows input);
}
