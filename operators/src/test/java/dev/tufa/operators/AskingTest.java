package dev.tufa.operators;

import static dev.tufa.operators.Bench.column;
import static dev.tufa.operators.Bench.error;
import static dev.tufa.operators.Bench.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AskingTest {
  private static final Question ECHO = new Question.Extract("itself", ValueType.VARCHAR);
  private static final Answer REFUSED = new Answer.Failed("it refused");

  private final Bench bench = new Bench();
  private final FakeLlm llm = bench.llm;

  @BeforeEach
  void echo() {
    llm.rule = (question, text) -> new Answer.Value(text);
  }

  @AfterEach
  void noThreadIsLeft() {
    bench.close();
    assertThat(llm.threads).noneMatch(Thread::isAlive);
  }

  @Test
  void eachTextGetsItsOwnAnswerAndNullIsFree() {
    var rows = List.of(List.of("b"), Arrays.asList((String) null), List.of("a"));
    assertThat(bench.statement().askEach(ECHO, Bench.rows(1, rows)))
        .containsExactly(new Answer.Value("b"), Answer.NONE, new Answer.Value("a"));
    assertThat(bench.report().line()).startsWith("2 judgments for 2 distinct texts |");
  }

  @Test
  void storedAnswersNeedNeitherBudgetNorModel() {
    List<Answer> first = ask(100);
    llm.prepared = false;
    assertThat(ask(100, "budget=0")).isEqualTo(first);
    assertThat(llm.prepared).isFalse();
    ask(130);
    assertThat(bench.report().line())
        .startsWith("30 judgments for 130 distinct texts (100 from the store)");
  }

  @Test
  void anAnswerThatAnotherProcessStoredFirstStands() {
    Fingerprint key = ECHO.keyFor("fake");
    llm.rule =
        (question, text) -> {
          bench.store.save(key, Map.of(Fingerprint.of(text), new Answer.Value("theirs")));
          return new Answer.Value("ours");
        };
    assertThat(ask(1)).containsExactly(new Answer.Value("theirs"));
  }

  @Test
  void batchesAreLimitedByCountAndByTokens() {
    List<String> texts = new ArrayList<>(numbered(12));
    texts.addAll(List.of("x".repeat(12_000), "y".repeat(3_000), "z".repeat(3_000)));
    bench.statement("concurrency=1").askEach(ECHO, column(texts));
    assertThat(llm.requests).extracting(Llm.Request::judgments).containsExactly(10, 2, 1, 2);
    assertThat(bench.steps.get(bench.steps.size() - 1))
        .isEqualTo(new Progress.Step("Asking the model", 15, 15, Progress.Unit.JUDGMENTS));
  }

  @ParameterizedTest
  @CsvSource({"2, 2", "16, 4"})
  void asManyRequestsAreInFlightAsTheUserAndTheModelAllow(int concurrency, int expected) {
    var together = new CountDownLatch(expected);
    llm.rule =
        (question, text) -> {
          together.countDown();
          together.await();
          return Answer.NONE;
        };
    ask(300, "concurrency=" + concurrency);
    assertThat(llm.mostAtOnce).hasValue(expected);
  }

  @Test
  void aTextPastTheLimitIsRefused() {
    var input = column(List.of("x".repeat(5_000_001)));
    assertThatThrownBy(() -> bench.statement().askEach(ECHO, input))
        .satisfies(error(ErrorCode.LIMIT_EXCEEDED, "5,000,001 characters", "at most 5,000,000"));
  }

  @Test
  void onlyFailedJudgmentsAreAskedAgainAndInSmallerBatches() {
    Set<String> tried = new HashSet<>();
    llm.rule = (question, text) -> tried.add(text) && !text.endsWith("0") ? REFUSED : Answer.NONE;
    assertThat(ask(10, "concurrency=1")).containsOnly(Answer.NONE);
    assertThat(llm.requests).extracting(Llm.Request::judgments).containsExactly(10, 3, 3, 3);
    assertThat(bench.report().warnings()).isEmpty();
  }

  @Test
  void aTextThatStaysFailedHasThatAnswerForTheStatementOnly() {
    llm.rule = (question, text) -> text.equals("text 7") ? REFUSED : Answer.NONE;
    Operators statement = bench.statement();
    assertThat(statement.askEach(ECHO, column(numbered(100))).get(7)).isEqualTo(REFUSED);
    assertThat(bench.report().warnings()).singleElement().asString().contains("1 text", "refused");

    llm.rule = (question, text) -> Answer.NONE;
    assertThat(statement.askEach(ECHO, column(List.of("text 7", "new"))))
        .containsExactly(REFUSED, Answer.NONE);
    assertThat(ask(100)).containsOnly(Answer.NONE);
    assertThat(bench.report().judgments()).isEqualTo(1);
  }

  @Test
  void tooManyFailuresStopTheStatement() {
    llm.rule = (question, text) -> text.endsWith("7") ? REFUSED : Answer.NONE;
    assertThatThrownBy(() -> ask(100))
        .satisfies(error(ErrorCode.TOO_MANY_FAILURES, "it refused", "raise max_failures"));
    assertThat(ask(100, "max_failures=0.1")).filteredOn(REFUSED::equals).hasSize(10);
  }

  @Test
  void aModelThatAlwaysFailsIsFoundOutCheaply() {
    llm.rule = (question, text) -> REFUSED;
    assertThatThrownBy(() -> ask(50_000)).satisfies(error(ErrorCode.TOO_MANY_FAILURES, "refused"));
    assertThat(bench.report().judgments()).isLessThan(400);
  }

  @Test
  @Timeout(30)
  void aFailingStatementDoesNotWaitForTextsThatAnotherIsAsking() {
    var sent = new CountDownLatch(1);
    var failed = new CountDownLatch(1);
    llm.rule =
        (question, text) -> {
          if (!numbered(10).contains(text)) {
            throw new TufaException(ErrorCode.MODEL_QUOTA, "No credit.");
          }
          sent.countDown();
          failed.await();
          return Answer.NONE;
        };
    var other = CompletableFuture.supplyAsync(() -> ask(10));
    Uninterruptibles.awaitUninterruptibly(sent);
    try {
      assertThatThrownBy(() -> ask(20)).satisfies(error(ErrorCode.MODEL_QUOTA, "No credit."));
    } finally {
      failed.countDown();
    }
    assertThat(other.join()).hasSize(10).containsOnly(Answer.NONE);
  }

  @Test
  void repliesInFlightAreSavedWhenAnotherRequestEndsTheStatement() {
    var doomed = new CompletableFuture<Thread>();
    var sent = new CountDownLatch(4);
    llm.rule =
        (question, text) -> {
          sent.countDown();
          sent.await();
          if (text.equals("text 0")) {
            doomed.complete(Thread.currentThread());
            throw new TufaException(ErrorCode.MODEL_QUOTA, "No credit.");
          }
          doomed.join().join();
          return Answer.NONE;
        };
    assertThatThrownBy(() -> ask(40)).satisfies(error(ErrorCode.MODEL_QUOTA, "No credit."));
    llm.rule = (question, text) -> Answer.NONE;
    ask(40);
    assertThat(bench.report().judgments()).isEqualTo(10);
  }

  @Test
  void cancellingInterruptsRequestsAndKeepsWhatArrived() {
    llm.rule =
        (question, text) -> {
          if (text.equals("text 20")) {
            bench.cancellation.cancel();
            new CountDownLatch(1).await();
          }
          return Answer.NONE;
        };
    assertThatThrownBy(() -> ask(40, "concurrency=1"))
        .satisfies(error(ErrorCode.CANCELLED, "cancelled"));
    llm.rule = (question, text) -> Answer.NONE;
    ask(40);
    assertThat(bench.report().reused()).isEqualTo(20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1000", "$0.001"})
  void workThatCannotFitIsRefusedBeforeTheFirstRequest(String budget) {
    assertThatThrownBy(() -> ask(100, "budget=" + budget))
        .satisfies(error(ErrorCode.BUDGET_EXCEEDED, "needs about 2,", "Raise the setting budget"));
    assertThat(llm.prepared).isFalse();
    assertThat(llm.requests).isEmpty();
  }

  @Test
  void aModelThatTakesMoreThanEstimatedIsStoppedAfterItsFirstReplies() {
    llm.appetite = 5;
    assertThatThrownBy(() -> ask(1_000, "budget=50000"))
        .satisfies(error(ErrorCode.BUDGET_EXCEEDED, "it has spent", "are kept"));
    assertThat(llm.requests).hasSize(4);
    ask(1_000);
    assertThat(llm.asked).hasSize(1_000);
  }

  @Test
  void theOperatorsOfAStatementShareItsBudget() {
    Operators statement = bench.statement("budget=4000");
    statement.askEach(ECHO, column(numbered(100)));
    assertThatThrownBy(() -> statement.askEach(ECHO, column(numbered(200))))
        .satisfies(error(ErrorCode.BUDGET_EXCEEDED, "4,000 tokens"));
  }

  private List<Answer> ask(int texts, String... settings) {
    return bench.statement(settings).askEach(ECHO, column(numbered(texts)));
  }
}
