package dev.tufa.operators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MatchTest {
  private static final Question.Match SAME = new Question.Match("same");

  private final Bench bench = new Bench();

  @BeforeEach
  void matchByHash() {
    bench.llm.rule = (question, pair) -> truth(pair);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void aCrossProductIsAskedInFullBlocks() {
    check(pairs(20, 16, (left, right) -> true));
    assertThat(bench.llm.requests).hasSize(4).allMatch(MatchTest::sharesCandidates);
    assertThat(bench.report().line()).startsWith("320 judgments for 320 distinct pairs");
  }

  @Test
  void aJoinOnAKeyAsWellIsAskedInABlockForEachKey() {
    check(pairs(30, 24, (left, right) -> left % 3 == right % 3));
    assertThat(bench.llm.requests).hasSize(3).allMatch(MatchTest::sharesCandidates);
  }

  @Test
  void pairsWithNothingInCommonShareRequests() {
    check(pairs(30, 30, Integer::equals));
    assertThat(bench.llm.requests).hasSize(3);
  }

  @Test
  void anyPairsAreEachAskedOnceWithinTheModelsLimits() {
    Random random = new Random(1);
    check(pairs(40, 60, (left, right) -> random.nextInt(left + 1) < 9));
  }

  @Test
  void failedPairsAreAskedAgainAndStoredOnesAreNot() {
    Set<String> tried = ConcurrentHashMap.newKeySet();
    bench.llm.rule = (question, pair) -> tried.add(pair) ? new Answer.Failed("cut") : truth(pair);
    bench.statement().match(SAME, Bench.rows(2, pairs(12, 12, (left, right) -> true)));
    bench.llm.rule = (question, pair) -> truth(pair);
    bench.statement().match(SAME, Bench.rows(2, pairs(13, 12, (left, right) -> true)));
    assertThat(bench.report().judgments()).isEqualTo(12);
  }

  @Test
  void aPairWithANullIsFree() {
    var rows = List.of(Arrays.asList("a", null), List.of("a", "b"), Arrays.asList(null, "b"));
    assertThat(bench.statement().match(SAME, Bench.rows(2, rows)))
        .containsExactly(Answer.NONE, truth("a|b"), Answer.NONE);
  }

  @Test
  void aHugeJoinIsRefusedUnasked() {
    var input = Bench.rows(2, pairs(500, 500, (left, right) -> true));
    assertThatThrownBy(() -> bench.statement("budget=100000").match(SAME, input))
        .satisfies(Bench.error(ErrorCode.BUDGET_EXCEEDED, "needs about"));
    assertThat(bench.llm.requests).isEmpty();
  }

  @Test
  void aLongTextsScatteredPartnersShareItsRequests() {
    String huge = "x".repeat(20_000);
    List<List<String>> pairs = pairs(10, 64, (left, right) -> true);
    IntStream.range(0, 8).forEach(i -> pairs.add(List.of(huge, "right " + 8 * i)));
    IntStream.range(0, 8).forEach(i -> pairs.add(List.of("x".repeat(30_000), "right " + 8 * i)));
    check(pairs);
    assertThat(bench.llm.requests)
        .filteredOn(request -> request.items().get(0).text().equals(huge))
        .hasSize(1);
  }

  private void check(List<List<String>> pairs) {
    assertThat(bench.statement().match(SAME, Bench.rows(2, pairs)))
        .isEqualTo(pairs.stream().map(pair -> truth(String.join("|", pair))).toList());
    assertThat(bench.llm.asked).hasSameSizeAs(pairs).doesNotHaveDuplicates();
    for (Llm.Request request : bench.llm.requests) {
      assertThat(request.items())
          .hasSizeLessThanOrEqualTo(FakeLlm.PROFILE.maxItems())
          .allMatch(item -> item.candidates().size() <= FakeLlm.PROFILE.maxCandidates());
    }
  }

  private static Answer truth(String pair) {
    return Answer.of(pair.hashCode() % 3 == 0);
  }

  private static boolean sharesCandidates(Llm.Request request) {
    return request.items().stream().map(Llm.Item::candidates).distinct().count() == 1;
  }

  private static List<List<String>> pairs(
      int lefts, int rights, BiPredicate<Integer, Integer> kept) {
    List<List<String>> pairs = new ArrayList<>();
    for (int right = 0; right < rights; right++) {
      for (int left = 0; left < lefts; left++) {
        if (kept.test(left, right)) {
          pairs.add(List.of("left " + left, "right " + right));
        }
      }
    }
    return pairs;
  }
}
