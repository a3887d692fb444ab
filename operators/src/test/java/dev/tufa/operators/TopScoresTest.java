package dev.tufa.operators;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.score.TopScores;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopScoresTest {
  private static final Question.Score QUESTION = new Question.Score("how good it is");

  /** Each has nine words of praise or blame, and a number. */
  private static final List<String> TEXTS =
      IntStream.range(0, 3_000).mapToObj(TopScoresTest::review).toList();

  private final Bench bench = new Bench();

  TopScoresTest() {
    bench.llm.rule = (question, text) -> answer(text);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void findsTheBestRowsAndShowsOnlyRealScores(boolean highest) {
    List<Answer> answers = top(TEXTS, 10, highest);

    double sign = highest ? -1 : 1;
    double last =
        scored(answers).stream().mapToDouble(text -> sign * score(text)).sorted().toArray()[9];
    assertThat(TEXTS.stream().filter(text -> sign * score(text) < last)).hasSizeLessThan(10 + 30);
    assertThat(scored(answers))
        .hasSameSizeAs(bench.llm.asked)
        .hasSizeLessThan(700)
        .allMatch(text -> answers.get(TEXTS.indexOf(text)).equals(answer(text)));
    assertThat(bench.report().line()).contains("proved at most 30 rows left out", "95% confidence");
  }

  @Test
  void aLongLimitIsPromisedItsRecall() {
    top(TEXTS, 1_000, true, "recall=0.9");

    assertThat(bench.report().line()).contains("proved at most 100 rows left out");
  }

  @Test
  void aLimitFilledAtTheEndOfTheScaleNeedsNoAudit() {
    bench.llm.rule = (question, text) -> new Answer.Value(score(text) > 0.7 ? "1.0" : "0.2");

    assertThat(top(TEXTS, 10, true))
        .filteredOn(new Answer.Value("1.0")::equals)
        .hasSizeBetween(10, 100);
    assertThat(bench.llm.asked).hasSizeLessThan(150);
    assertThat(bench.report().line()).contains("some may tie").doesNotContain("exact");
  }

  @Test
  void aRerunIsFreeAndIdenticalThoughMoreScoresHaveBeenStored() {
    List<Answer> first = top(TEXTS, 10, true);
    top(TEXTS, 10, false);

    assertThat(top(TEXTS, 10, true)).isEqualTo(first);
    assertThat(bench.report().judgments()).isZero();
    assertThat(bench.embedded).isZero();
  }

  @Test
  void aStoppedSearchGoesOnWithTheSameDraws() {
    assertThatThrownBy(() -> top(TEXTS, 10, true, "budget=8000 tokens"))
        .satisfies(Bench.error(ErrorCode.BUDGET_EXCEEDED, "mode=fast"));
    assertThat(bench.llm.asked).isNotEmpty();
    List<Answer> resumed = top(TEXTS, 10, true);
    assertThat(bench.llm.asked).doesNotHaveDuplicates();

    bench.store.forget(QUESTION);
    assertThat(top(TEXTS, 10, true)).isEqualTo(resumed);
    assertThat(bench.report().reused()).isZero();
  }

  @Test
  void fastModeSkipsTheAuditAndExactModeAsksAll() {
    assertThat(scored(top(TEXTS, 10, true, "mode=fast"))).hasSizeBetween(10, 300);
    assertThat(bench.report().line()).contains("not proved");
    assertThat(scored(top(TEXTS, 10, true, "mode=exact"))).isEqualTo(TEXTS);
    assertThat(bench.report().promises()).containsExactly(Promise.EXACT);
  }

  @Test
  void theSearchGoesOnUntilTheLimitIsFilled() {
    bench.llm.rule = (question, text) -> text.endsWith("00") ? answer(text) : Answer.NONE;

    assertThat(scored(top(TEXTS.subList(0, 600), 10, true, "mode=fast"))).hasSize(5);
    assertThat(bench.report().promises()).containsExactly(Promise.EXACT);
  }

  @Test
  void smallInputsAreAskedWithoutTheEmbedder() {
    assertThat(top(TEXTS, 0, true)).hasSameSizeAs(TEXTS).containsOnly(Answer.NONE);
    assertThat(top(List.of(), 3, true)).isEmpty();
    assertThat(bench.llm.asked).isEmpty();
    assertThat(top(List.of("好 good"), 3, true)).containsExactly(answer("好 good"));
    assertThat(scored(top(TEXTS.subList(0, 200), 3, true))).hasSize(200);
    assertThat(bench.embedded).isZero();
  }

  @Test
  void aRepeatedTextFillsAsManyRowsAsHoldIt() {
    bench.llm.rule =
        (question, text) -> new Answer.Value(text.equals(TEXTS.get(0)) ? "1.0" : "0.5");
    top(TEXTS.subList(0, 1), 1, true);
    int[] codes = IntStream.range(DistinctRows.NULL, TEXTS.size()).toArray();
    long[] weights = Arrays.stream(codes).mapToLong(code -> code == 0 ? 10 : 1).toArray();
    StatementContext context = bench.context();

    List<Answer> answers =
        new TopScores(context, new Asker(context))
            .top(
                QUESTION,
                new DistinctRows(List.of(TEXTS), new int[][] {codes}, weights),
                10,
                true,
                1);

    assertThat(answers).startsWith(Answer.NONE, new Answer.Value("1.0"), Answer.NONE);
    assertThat(bench.report().judgments()).isZero();
  }

  private List<Answer> top(List<String> texts, long rows, boolean highest, String... settings) {
    StatementContext context = bench.context(settings);
    return new TopScores(context, new Asker(context))
        .top(QUESTION, Bench.column(texts), rows, highest, 1);
  }

  private static List<String> scored(List<Answer> answers) {
    return IntStream.range(0, answers.size())
        .filter(i -> answers.get(i) instanceof Answer.Value)
        .mapToObj(TEXTS::get)
        .toList();
  }

  static String review(int number) {
    var random = new SplittableRandom(number);
    return Stream.generate(() -> random.nextBoolean() ? "good " : "bad ")
            .limit(9)
            .collect(joining())
        + number;
  }

  static double score(String text) {
    return (1 + Splitter.on(' ').splitToStream(text).filter("good"::equals).count()) / 11.0;
  }

  static Answer answer(String text) {
    return new Answer.Value(Double.toString(score(text)));
  }
}
