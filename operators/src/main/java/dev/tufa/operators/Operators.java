package dev.tufa.operators;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import java.util.List;

/**
 * Answers the semantic calls of one statement. Each method returns one answer for each row of its
 * input: {@link Answer#NONE} or {@link Answer.Failed} where the result in SQL is NULL.
 */
public interface Operators {
  /** The operators for one statement. No thread of theirs outlives the call that started it. */
  static Operators of(StatementContext context) {
    return new StatementOperators(context);
  }

  /**
   * Decides which rows pass a filter, through the cascade unless the mode is exact. A row passes if
   * its answer is {@link Answer#YES}; the promise is about those rows.
   *
   * @param share this cascade's part of the chance that the statement may break its promise
   */
  List<Answer> filter(Condition condition, DistinctRows input, double share);

  /**
   * Decides one question about column 0, for use as a value. The promise holds for its YES rows and
   * for its NO rows. Its decisions, guesses too, bind every later call in the statement: a text is
   * decided only once.
   */
  List<Answer> sharedFilter(Question.Filter question, DistinctRows input, double share);

  /** Asks a CLASSIFY or an INFER about each text of column 0. */
  List<Answer> askEach(Question question, DistinctRows input);

  /** Asks, in blocks, whether each row's text in column 0 matches its text in column 1. */
  List<Answer> match(Question.Match question, DistinctRows input);
}
