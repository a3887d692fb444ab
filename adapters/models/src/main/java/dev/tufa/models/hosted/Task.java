package dev.tufa.models.hosted;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.question.Question;
import java.util.Locale;
import java.util.Objects;

/** What a hosted model is told to do for each kind of question. */
enum Task {
  FILTER(
      "BOOLEAN",
      "The value is true if the instruction is true of the item's text, going by meaning and not by wording, and false otherwise."),
  MATCH(
      "[IDS]",
      "The value lists the id of every candidate for which the instruction is true of the item's text and the candidate's text, in that order; [] if there is none. Candidates are in the item, or else shared at the top."),
  CLASSIFY(
      "LABEL",
      "The value is the one of the labels that best fits the text, spelled as given, or null if none fits. The instruction, if any, says what to classify by."),
  EXTRACT(
      "VALUE",
      "The value is what the instruction asks for, or null if the text does not give it. Never make one up."),
  STRUCTURE(
      "VALUE",
      "The value is what the instruction asks for, of the SQL type given, or null if the text gives none of it. A field that the text does not give is null. Never make anything up."),
  SCORE(
      "NUMBER",
      "The value rates the text by the instruction, from 0 for the least to 1 for the most, with two decimals. Use one absolute scale, not a ranking of these items. It is null if the text cannot be rated."),
  ACQUIRE(
      "[ROWS]",
      "The value lists, from your own knowledge, rows of the table that the instruction describes, of the SQL type given. The item's text says which rows are listed already: give only others, at most 50, and [] if there are no more. A field that you do not know is null. Never make up a row."),
  SUMMARIZE(
      "STRING",
      "The item's text holds the rows of one group, or summaries of parts of it. The value is one summary of them all, as the instruction asks if there is one, in at most 200 words unless it says otherwise. Give most weight to what is most common, and state only what the text supports."),
  CLUSTER(
      "STRING",
      "The item's text holds typical rows of one group, one a line. The value names what they have in common, in one to four words and in their language. The instruction, if any, says what the rows were grouped by. Different items are different groups, and need different names."),
  COMPLETE(
      "STRING", "Each item's text is a prompt from the user, and the value is your reply to it."),
  REASON(
      "STRING",
      "The task named in \"of\" was done on the item's text with this instruction, and the text's last line gives the answer. The value is one sentence that says what in the text supports that answer, or says that nothing does."),
  REWRITE(
      "STRING",
      "Do not do the task named in \"of\": say whether plain SQL can do it, with this instruction, for a whole column. The item's text has a few sample values of the column x, and for a match of y. The value is one DuckDB expression over the text x (and y), or null if the task takes an understanding of language or knowledge of each value. For filter it is a condition, such as x = 'Paris' or x LIKE '%.pdf'; the values that it names need not be in the sample. For extract it gives the value, and NULL where it cannot tell. For match it is f(x) = g(y). Use only comparisons, IN, LIKE, CASE, CAST and common functions of strings, regular expressions, numbers and dates, with patterns as literals and no subquery. A list of keywords for a topic is not enough: answer null."),
  DECOMPOSE(
      "SPLIT",
      "The instruction is a condition on a pair of texts, x and y, and the item's text has a few sample values of each. If giving each text alone one of at most 20 labels settles the condition, the value is {\"labels\":[...],\"match\":\"same\"} where it holds for equal labels, or the same with \"different\" where it holds for unequal ones. The labels must cover the whole columns, and explain themselves. Otherwise the value is null.");

  private static final ImmutableMap<Class<? extends Question>, Task> BY_QUESTION =
      ImmutableMap.<Class<? extends Question>, Task>builder()
          .put(Question.Filter.class, FILTER)
          .put(Question.Lean.class, FILTER)
          .put(Question.Match.class, MATCH)
          .put(Question.Classify.class, CLASSIFY)
          .put(Question.Extract.class, EXTRACT)
          .put(Question.Structure.class, STRUCTURE)
          .put(Question.Score.class, SCORE)
          .put(Question.Acquire.class, ACQUIRE)
          .put(Question.Summarize.class, SUMMARIZE)
          .put(Question.NameGroup.class, CLUSTER)
          .put(Question.Complete.class, COMPLETE)
          .put(Question.Reason.class, REASON)
          .put(Question.Rewrite.class, REWRITE)
          .put(Question.Decompose.class, DECOMPOSE)
          .buildOrThrow();

  private final String placeholder;
  private final String duty;

  Task(String placeholder, String duty) {
    this.placeholder = placeholder;
    this.duty = duty;
  }

  static Task of(Question question) {
    return of(question.getClass());
  }

  static Task of(Class<?> kind) {
    return Objects.requireNonNull(BY_QUESTION.get(kind), kind::getName);
  }

  String wireName() {
    return (this == STRUCTURE ? EXTRACT : this).name().toLowerCase(Locale.ROOT);
  }

  /** What stands for a value in the example of a reply. */
  String placeholder() {
    return placeholder;
  }

  String duty() {
    return duty;
  }

  /** The tokens that a full request's answers may need. */
  int outputTokens() {
    return switch (this) {
      case FILTER, MATCH, CLASSIFY, EXTRACT, SCORE, CLUSTER, REASON, REWRITE, DECOMPOSE ->
          Dialect.OUTPUT_TOKENS;
      case STRUCTURE, ACQUIRE, SUMMARIZE, COMPLETE -> 2 * Dialect.OUTPUT_TOKENS;
    };
  }
}
