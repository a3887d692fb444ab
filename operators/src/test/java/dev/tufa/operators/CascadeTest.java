package dev.tufa.operators;

import static dev.tufa.operators.Bench.column;
import static dev.tufa.operators.Bench.error;
import static dev.tufa.operators.Bench.means;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Filters made-up texts of random words, of which some have "red", "blue" or "scarce" too. */
@Tag("slow")
class CascadeTest {
  private static final List<String> TEXTS = texts(3_000);
  private static final DistinctRows INPUT = column(TEXTS);
  private static final Condition RED = means("red");
  private static final Question.Filter IS_RED = new Question.Filter("red");

  private final Bench bench = new Bench();

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void aFewAnswersProveThePromise() {
    assertGood(filter(RED), text -> text.contains("red"));
    assertThat(bench.report().judgments()).isLessThan(700);
    assertThat(bench.report().promises()).containsExactly(new Promise.Proved(0.95, 0.95, 0.95));
    assertThat(bench.report().warnings()).isEmpty();
  }

  @Test
  void aWholeConditionIsOneCascade() {
    var condition = new Condition.And(List.of(new Condition.Not(RED), means("blue")));
    assertGood(filter(condition), text -> !text.contains("red") && text.contains("blue"));
    assertThat(bench.report().judgments()).isLessThan(1_500);
  }

  @Test
  void answersThatCannotBeLearntAreAskedFor() {
    Predicate<String> chance = text -> new SplittableRandom(text.hashCode()).nextBoolean();
    bench.llm.rule = (question, text) -> Answer.of(chance.test(text));
    assertGood(filter(RED), chance);
  }

  @Test
  void freeRowsDoNotPadThePromise() {
    List<List<String>> rows = new ArrayList<>();
    TEXTS.forEach(text -> rows.add(List.of(text, "false")));
    Bench.numbered(20_000).forEach(text -> rows.add(List.of(text, "true")));
    var either = new Condition.Or(List.of(means("absent"), new Condition.Given(1)));
    bench.statement().filter(either, Bench.rows(2, rows), 1);
    assertThat(bench.report().judgments()).isEqualTo(TEXTS.size());
  }

  @Test
  void aSmallInputIsSimplyAsked() {
    bench.statement().filter(RED, column(TEXTS.subList(0, 300)), 1);
    assertThat(bench.embedded).isZero();
    assertThat(bench.report().line()).startsWith("300 judgments").endsWith("exact");
  }

  @Test
  void aRerunAsksNothingAndEmbedsNothing() {
    List<Answer> first = filter(RED);
    long asked = bench.report().judgments();
    assertThat(filter(RED, "budget=0")).isEqualTo(first);
    assertThat(bench.embedded).isZero();
    assertThat(bench.report().line())
        .startsWith("0 judgments for 3,000 distinct texts (" + asked + " from the store)")
        .contains("proved");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"recall=0.96", "precision=0.96", "confidence=0.96", "seed=2", "mode=fast"})
  void otherSettingsDoNotReuseAResult(String setting) {
    filter(RED);
    filter(RED, setting);
    assertThat(bench.embedded).isPositive();
  }

  @Test
  void guessesAreNeverStoredAsAnswers() {
    filter(RED);
    filter(RED, "mode=exact");
    assertThat(bench.llm.asked).hasSameSizeAs(TEXTS).doesNotHaveDuplicates();
  }

  @Test
  void storedAnswersTeachACascadeOverMoreRows() {
    filter(RED);
    long first = bench.report().judgments();
    bench.statement().filter(RED, column(texts(3_100)), 1);
    assertThat(bench.report().judgments()).isPositive().isLessThan(first - 100);
  }

  @Test
  void theOrderOfRepliesChangesNothing() {
    try (Bench other = new Bench()) {
      assertThat(filter(RED, "concurrency=1")).isEqualTo(other.statement().filter(RED, INPUT, 1));
      assertThat(Set.copyOf(bench.llm.asked)).isEqualTo(Set.copyOf(other.llm.asked));
    }
  }

  @Test
  void anAuditThatIsCutShortGoesOnWithTheSameDraws() {
    try (Bench whole = new Bench()) {
      List<Answer> expected = whole.statement().filter(RED, INPUT, 1);
      int outage = whole.llm.asked.size() - 25;
      bench.llm.rule =
          (question, text) -> {
            if (bench.llm.asked.size() > outage) {
              throw new TufaException(ErrorCode.MODEL_UNAVAILABLE, "Down.");
            }
            return FakeLlm.HAS_WORD.answer(question, text);
          };
      assertThatThrownBy(() -> filter(RED, "concurrency=1")).hasMessage("Down.");
      bench.llm.rule = FakeLlm.HAS_WORD;
      assertThat(filter(RED)).isEqualTo(expected);
      assertThat(bench.llm.asked).containsExactlyInAnyOrderElementsOf(whole.llm.asked);
    }
  }

  @Test
  void anAuditThatCannotFitStopsBeforeItStarts() {
    assertThatThrownBy(() -> filter(means("scarce"), "budget=30000"))
        .satisfies(error(ErrorCode.BUDGET_EXCEEDED, "needs about", "mode=fast"));
    assertThat(bench.report().usage().total()).isLessThan(15_000);
    assertThat(bench.report().warnings()).singleElement().asString().contains("mode=fast");
    assertGood(filter(means("scarce")), text -> text.contains("scarce"));
    assertThat(bench.llm.asked).doesNotHaveDuplicates();
  }

  @Test
  void noBudgetLoadsNoEmbedder() {
    assertThatThrownBy(() -> filter(RED, "budget=0"))
        .satisfies(error(ErrorCode.BUDGET_EXCEEDED, "needs about"));
    assertThat(bench.embedded).isZero();
  }

  @Test
  void fastModeSkipsTheAuditAndSaysSo() {
    assertGood(filter(means("scarce"), "mode=fast"), text -> text.contains("scarce"));
    assertThat(bench.report().judgments()).isLessThan(600);
    assertThat(bench.report().promises()).containsExactly(new Promise.Aimed(0.95, 0.95));
  }

  @Test
  void aConditionThatNoRowMeetsIsProvedOnlyByAskingAll() {
    assertThat(filter(means("absent"), "mode=fast")).containsOnly(Answer.NO);
    assertThat(bench.report().judgments()).isLessThan(600);
    assertThat(filter(means("absent"))).containsOnly(Answer.NO);
    assertThat(bench.report().promises()).containsExactly(Promise.EXACT);
  }

  @Test
  void aConditionThatEveryRowMeetsIsCheap() {
    assertThat(filter(new Condition.Not(means("absent")))).containsOnly(Answer.YES);
    assertThat(bench.report().judgments()).isLessThan(400);
  }

  @Test
  void aFailedTextIsNullAndIsAskedAgainByARerun() {
    Set<String> refused = ConcurrentHashMap.newKeySet();
    bench.llm.rule =
        (question, text) -> {
          if (text.hashCode() % 50 != 0) {
            return FakeLlm.HAS_WORD.answer(question, text);
          }
          refused.add(text);
          return new Answer.Failed("refused");
        };
    List<Answer> answers = filter(RED, "max_failures=0.1");
    assertThat(refused)
        .isNotEmpty()
        .allMatch(text -> answers.get(TEXTS.indexOf(text)) instanceof Answer.Failed);
    bench.llm.rule = FakeLlm.HAS_WORD;
    assertThat(filter(RED)).allMatch(Answer.Verdict.class::isInstance);
    assertThat(bench.report().judgments()).isEqualTo(refused.size());
  }

  @Test
  void aSharedFiltersGuessesBindTheRestOfTheStatement() {
    Operators statement = bench.statement();
    List<Answer> first = statement.sharedFilter(IS_RED, INPUT, 0.5);
    long judgments = bench.report().judgments();
    DistinctRows some = column(TEXTS.subList(0, 100));
    assertThat(statement.sharedFilter(IS_RED, some, 0.25)).isEqualTo(first.subList(0, 100));
    assertThat(statement.filter(RED, some, 0.25)).isEqualTo(first.subList(0, 100));
    assertThat(bench.report().judgments()).isEqualTo(judgments).isLessThan(1_000);
  }

  @Test
  void aColumnKeepsThePromiseForItsRareValueToo() {
    // Nothing in a text's words tells which ones get a NO.
    Predicate<String> odd = text -> text.hashCode() % 50 == 0;
    bench.llm.rule = (question, text) -> Answer.of(!odd.test(text));

    List<Answer> answers = bench.statement().sharedFilter(IS_RED, INPUT, 1);

    assertGood(answers.stream().map(answer -> Answer.of(answer.equals(Answer.NO))).toList(), odd);
  }

  @Test
  void aRefusedTextIsSentAloneOnceAndCounted() {
    bench.llm.rule = (question, text) -> new Answer.Failed("refused", true);

    bench.statement("max_failures=1").filter(RED, column(TEXTS.subList(0, 1)), 1);

    assertThat(bench.report().line()).startsWith("1 judgment for").endsWith("| 1 unanswered");
  }

  private List<Answer> filter(Condition condition, String... settings) {
    return bench.statement(settings).filter(condition, INPUT, 1);
  }

  private static void assertGood(List<Answer> answers, Predicate<String> truth) {
    List<String> returned =
        IntStream.range(0, TEXTS.size())
            .filter(row -> answers.get(row).equals(Answer.YES))
            .mapToObj(TEXTS::get)
            .toList();
    double right = returned.stream().filter(truth).count();
    assertThat(right / returned.size()).isGreaterThanOrEqualTo(0.95);
    assertThat(right / TEXTS.stream().filter(truth).count()).isGreaterThanOrEqualTo(0.95);
  }

  private static List<String> texts(int count) {
    Random random = new Random(1);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      texts.add(
          random.ints(5, 0, 400).mapToObj(Integer::toString).collect(joining(" "))
              + (random.nextInt(3) == 0 ? " red" : "")
              + (random.nextInt(2) == 0 ? " blue" : "")
              + (random.nextInt(100) == 0 ? " scarce" : ""));
    }
    return texts;
  }
}
