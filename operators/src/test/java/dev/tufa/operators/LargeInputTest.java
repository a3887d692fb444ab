package dev.tufa.operators;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs too large for their features to be held, of made-up texts of which a fifth have "red". */
@Tag("slow")
class LargeInputTest {
  private static final List<String> TEXTS = texts(60_000);
  private static final DistinctRows INPUT = Bench.column(TEXTS);

  private final Bench bench = new Bench();

  @AfterEach
  void close() {
    bench.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode=certified", "mode=fast"})
  void aFilterKeepsItsPromiseAndARerunIsFree(String mode) {
    List<Answer> answers = bench.statement(mode).filter(Bench.means("red"), INPUT, 1);

    assertThat(wrong(answers, text -> Answer.of(text.contains("red")))).isLessThan(60_000 / 100);
    assertThat(bench.llm.asked).hasSizeLessThan(1_500).doesNotHaveDuplicates();
    assertThat(bench.statement(mode, "budget=0").filter(Bench.means("red"), INPUT, 1))
        .isEqualTo(answers);
    assertThat(bench.embedded).isZero();
  }

  @Test
  void storedAnswersTeachAFilterOverMoreRows() {
    bench.statement().filter(Bench.means("red"), Bench.column(TEXTS.subList(0, 50_000)), 1);
    long first = bench.report().judgments();

    bench.statement().filter(Bench.means("red"), INPUT, 1);

    assertThat(bench.report().judgments()).isPositive().isLessThan(first - 100);
  }

  @Test
  void answersThatCannotBeLearntAreAskedFor() {
    Function<String, Answer> chance =
        text -> Answer.of(new SplittableRandom(text.hashCode()).nextBoolean());
    bench.llm.rule = (question, text) -> chance.apply(text);

    List<Answer> answers =
        bench.statement().filter(Bench.means("red"), Bench.column(TEXTS.subList(0, 25_000)), 1);

    assertThat(wrong(answers, chance)).isLessThan(25_000 / 20);
    assertThat(bench.llm.asked).doesNotHaveDuplicates();
  }

  @Test
  void classifyKeepsItsPromise() {
    Function<String, Answer> colour =
        text -> new Answer.Value(text.contains("red") ? "red" : "grey");
    bench.llm.rule = (question, text) -> colour.apply(text);
    var question = new Question.Classify("", List.of(new Label("red", ""), new Label("grey", "")));

    assertThat(wrong(bench.statement().classify(question, INPUT, 1), colour))
        .isLessThan(60_000 / 20);
    assertThat(bench.llm.asked).hasSizeLessThan(1_500).doesNotHaveDuplicates();
  }

  @Test
  void theBestScoresAreFound() {
    Predicate<String> best = text -> text.startsWith("red red");
    bench.llm.rule =
        (question, text) ->
            new Answer.Value(best.test(text) ? "0.9" : text.contains("red") ? "0.5" : "0.1");

    List<Answer> scores = bench.statement().top(new Question.Score("red"), INPUT, 10, true, 1);

    assertThat(Collections.frequency(scores, new Answer.Value("0.9"))).isGreaterThanOrEqualTo(10);
    assertThat(bench.llm.asked).hasSizeLessThan(3_000);
  }

  private static long wrong(List<Answer> answers, Function<String, Answer> truth) {
    return IntStream.range(0, answers.size())
        .filter(row -> !answers.get(row).equals(truth.apply(TEXTS.get(row))))
        .count();
  }

  static List<String> texts(int count) {
    var random = new Random(1);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                (i % 500 == 0 ? "red red " : i % 5 == 0 ? "red " : "")
                    + random.ints(5, 0, 300).mapToObj(word -> "w" + word).collect(joining(" "))
                    + " n"
                    + i)
        .toList();
  }
}
