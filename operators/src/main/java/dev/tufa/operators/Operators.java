package dev.tufa.operators;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.DailyBudget;
import dev.tufa.operators.count.Samples;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.operators.forecast.Forecaster;
import dev.tufa.operators.forecast.Recorder;
import dev.tufa.operators.joinrewrite.JoinRewriter;
import dev.tufa.operators.pins.Pins;
import dev.tufa.operators.rewrite.Leeway;
import dev.tufa.operators.rewrite.Proposals;
import dev.tufa.operators.rewrite.Trials;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Answers the semantic calls of one statement. Each method returns one answer for each row of its
 * input: {@link Answer#NONE} or {@link Answer.Failed} where the result in SQL is NULL.
 */
public interface Operators {
  /** The operators for one statement. No thread of theirs outlives the call that started it. */
  static Operators of(StatementContext context) {
    return of(context, Pins.NONE);
  }

  /** The same for a materialized view. */
  static Operators of(StatementContext context, Pins pins) {
    context.llm().warmUp();
    return new StatementOperators(context.timed(), Recorder.of(context), pins);
  }

  /** The same statement's operators under other settings. What one has decided binds the other. */
  Operators with(Settings settings);

  /** These, for texts that the statement has counted and promised for already. */
  Operators uncounted();

  /** These, for a trial that is paid for but is otherwise no part of the statement. */
  Operators forPilot();

  /** Empty for a materialized view, whose pinned answers need the rows on the driver. */
  Optional<BulkOperators> bulk();

  Forecaster forecaster(Effort effort);

  Proposals proposals(Effort effort);

  Trials trials(Leeway leeway);

  DailyBudget dailyBudget();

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

  /** Asks a question about each text of column 0. */
  List<Answer> askEach(Question question, DistinctRows input);

  /** Asks, in blocks, whether each row's text in column 0 matches its text in column 1. */
  List<Answer> match(Question.Match question, DistinctRows input);

  /** Gives each text of column 0 a label, through the cascade; it binds as a shared filter does. */
  List<Answer> classify(Question.Classify question, DistinctRows input, double share);

  /**
   * Scores the texts of column 0 that may be among the first so many rows, and leaves the rest
   * NONE.
   */
  List<Answer> top(
      Question.Score question, DistinctRows input, long rows, boolean highest, double share);

  /** The pairs that match, and any that the LLM failed on. */
  List<Pairing> join(Question.Match question, JoinInput input, double share);

  /** The ways to replace that join by a classical one. */
  JoinRewriter rewriter(Question.Match question, JoinInput input, Effort effort);

  /** Gives all the texts of column 0 that match each other one spelling. */
  List<Answer> resolve(Question.Match question, DistinctRows input);

  /** Names the group of each text of column 0; {@code by} is empty if the user gave no aspect. */
  List<Answer> cluster(String by, OptionalInt groups, DistinctRows input);

  /** One summary for each group of texts. */
  List<Answer> summarize(Question.Summarize question, List<List<String>> groups);

  /** For each group, how many of its rows pass: JSON with an estimate, a low and a high. */
  List<Answer> estimateCount(Condition condition, Samples samples);

  /**
   * The cosine between the embeddings of columns 0 and 1. If only so many of the nearest rows
   * matter, others may be NONE.
   */
  List<Answer> similarity(DistinctRows input, OptionalInt nearest);

  /** All the rows that the LLM knows, as a JSON array. */
  Answer acquire(Question.Acquire question);

  /** Says who gave the answer in the last column, for the texts before it, and why. */
  List<Answer> explain(Question question, DistinctRows input);
}
