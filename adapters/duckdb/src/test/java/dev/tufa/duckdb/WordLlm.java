package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A model that answers by looking for words, and remembers what it was asked. */
public final class WordLlm implements Llm {
  /** The same answers, as DuckDB's macros. */
  static final ImmutableList<String> MACROS =
      ImmutableList.of(
          "CREATE MACRO shown(x) AS CASE WHEN trim(x::text) <> '' THEN x::text END",
          "CREATE MACRO means(x, word) AS contains(shown(x), word)",
          "CREATE MACRO matches(x, y) AS contains(shown(x), shown(y))",
          "CREATE MACRO classify(x) AS CASE WHEN contains(x, 'apple') THEN 'apple' WHEN contains(x, 'pear') THEN 'pear' END",
          "CREATE MACRO score(x) AS length(shown(x)) / 100",
          "CREATE MACRO infer(x) AS nullif(regexp_extract(x, '\\d+'), '')::int");

  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private final List<String> asked = Collections.synchronizedList(new ArrayList<>());

  private final Map<String, String> proposals = new HashMap<>();

  /** A query that calls the macros, in Tufa's own syntax. */
  public static String inTufaSyntax(String sql) {
    String operand = "((?:[^(),]|\\([^()]*\\))+)";
    return sql.replaceAll("means\\(" + operand + ", ('\\S+?')\\)", "($1 MEANS $2)")
        .replaceAll("matches\\(" + operand + ", " + operand + "\\)", "($1 MATCHES $2)")
        .replaceAll("classify\\(" + operand + "\\)", "CLASSIFY($1 INTO 'apple', 'pear')")
        .replaceAll("score\\(" + operand + "\\)", "SCORE($1 BY 'its length')")
        .replaceAll("infer\\(" + operand + "\\)", "INFER('the number' FROM $1 AS INTEGER)");
  }

  /** Each judgment so far: a text, or a pair as "left ~ right". */
  List<String> asked() {
    return asked;
  }

  /** Has it offer this SQL for an instruction. Until then it offers none, and is not asked to. */
  void propose(String instruction, String sql) {
    proposals.put(instruction, sql);
  }

  @Override
  public boolean proposesRewrites() {
    return !proposals.isEmpty();
  }

  @Override
  public Profile profile() {
    return new Profile("words", "words", true, 20, 20, 4_000, 10, 1);
  }

  @Override
  public Reply ask(Request request) {
    List<Answer> answers = new ArrayList<>();
    for (Item item : request.items()) {
      for (String candidate : item.candidates()) {
        asked.add(item.text() + " ~ " + candidate);
        answers.add(
            item.text().contains("unanswerable")
                ? new Answer.Failed("the model refused", true)
                : Answer.of(item.text().contains(candidate)));
      }
      if (item.candidates().isEmpty()) {
        asked.add(item.text());
        answers.add(answer(request.question(), item.text()));
      }
    }
    return new Reply(answers, new Usage(10, 1));
  }

  private Answer answer(Question question, String text) {
    if (question instanceof Question.Rewrite) {
      return Optional.ofNullable(proposals.get(question.instruction()))
          .<Answer>map(Answer.Value::new)
          .orElse(Answer.NONE);
    } else if (text.contains("unanswerable")) {
      return new Answer.Failed("the model refused");
    } else if (question instanceof Question.Filter) {
      return Answer.of(text.contains(question.instruction().replace("{0} has ", "")));
    } else if (question instanceof Question.Score) {
      return new Answer.Value(Double.toString(text.length() / 100.0));
    } else if (question instanceof Question.Structure structure) {
      String words = "[\"" + text.replace(" ", "\", \"") + "\"]";
      return new Answer.Value(
          structure.shape() instanceof Shape.RowOf
              ? "{\"Size\": \"%d\", \"words\": %s}".formatted(text.length(), words)
              : words);
    } else if (question instanceof Question.Acquire) {
      return new Answer.Value(
          "[{\"name\": \"Mars\", \"moons\": \"2\"}, {\"name\": \"Venus\", \"moons\": null}]");
    } else if (question instanceof Question.Summarize) {
      return new Answer.Value(
          Stream.of("apple", "pear", "plum").filter(text::contains).collect(joining("+")));
    } else if (question instanceof Question.Complete) {
      return new Answer.Value(text.toUpperCase(Locale.ROOT));
    } else if (question instanceof Question.Reason) {
      return new Answer.Value("it has the word");
    } else if (question instanceof Question.NameGroup) {
      return new Answer.Value("fruit");
    }
    Stream<String> found =
        question instanceof Question.Classify classify
            ? classify.labels().stream().map(Label::name).filter(text::contains)
            : NUMBER.matcher(text).results().map(MatchResult::group);
    return found.findFirst().<Answer>map(Answer.Value::new).orElse(Answer.NONE);
  }
}
