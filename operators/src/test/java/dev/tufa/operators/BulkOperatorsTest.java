package dev.tufa.operators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import com.google.common.hash.HashCode;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.image.Image;
import dev.tufa.core.image.ImageLoan;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.LocalBulk;
import dev.tufa.operators.cluster.Clusters;
import dev.tufa.operators.steps.Outlays;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** CLUSTER, SIMILARITY, the best scores and asking in steps, on rows that workers hold. */
@Tag("slow")
class BulkOperatorsTest {
  private static final Question.Score GOOD = new Question.Score("how good it is");
  private static final List<String> REVIEWS =
      IntStream.range(0, 30_000).mapToObj(TopScoresTest::review).toList();

  private final Bench bench = new Bench();

  @AfterEach
  void close() {
    bench.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void tasksFindTheBestScoresBeyondTheSampleAndARerunIsFree(boolean highest) {
    bench.llm.rule = (question, text) -> TopScoresTest.answer(text);

    Map<Long, String> scores = top(40, highest, 4_096);

    // About 58 texts have the best score, and the driver's sample has about 10 of them.
    assertThat(scores.values())
        .filteredOn(Double.toString((highest ? 10 : 1) / 11.0)::equals)
        .hasSizeGreaterThan(25);
    assertThat(scores)
        .hasSameSizeAs(bench.llm.asked)
        .hasSizeLessThan(700)
        .allSatisfy(
            (row, score) ->
                assertThat(new Answer.Value(score))
                    .isEqualTo(TopScoresTest.answer(REVIEWS.get(row.intValue()))));
    assertThat(bench.report().line()).contains("proved at most 300 rows left out");
    assertThat(top(40, highest, 7_000, "budget=0")).isEqualTo(scores);
    assertThat(bench.embedded).isZero();
  }

  @Test
  void aStoppedSearchGoesOnWithTheSameDrawsAndKnowsWhatWasTaught() {
    bench.llm.rule = (question, text) -> TopScoresTest.answer(text);
    bench.store.teach(GOOD, Map.of(Fingerprint.of(REVIEWS.get(77)), new Answer.Value("0.99")));
    assertThatThrownBy(() -> top(10, true, 4_096, "budget=8000 tokens"))
        .satisfies(Bench.error(ErrorCode.BUDGET_EXCEEDED, "mode=fast"));

    Map<Long, String> resumed = top(10, true, 4_096);

    assertThat(resumed).containsEntry(77L, "0.99").hasSize(bench.llm.asked.size() + 1);
    assertThat(bench.llm.asked).doesNotHaveDuplicates();
  }

  @Test
  void theAuditFindsGoodRowsThatTheRankingCannot() {
    // One text in ten beats all the others, and nothing in its words says so.
    bench.llm.rule =
        (question, text) ->
            Fingerprint.of(text).high() % 10 == 0
                ? new Answer.Value("0.95")
                : TopScoresTest.answer(text);

    assertThat(top(50, true, 4_096).values())
        .filteredOn("0.95"::equals)
        .hasSizeGreaterThanOrEqualTo(50);
  }

  @Test
  void tasksPutEveryTextIntoTheGroupsOfASampleAndARerunIsFree() {
    bench.llm.rule = (question, text) -> new Answer.Value(ClustersTest.word(text, 0));
    List<String> texts = ClustersTest.tickets(0, 26_000);

    List<String> names = values(bulk().cluster("", OptionalInt.of(3), rows(texts, 4_096)));

    assertThat(names).isEqualTo(texts.stream().map(text -> ClustersTest.word(text, 0)).toList());
    assertThat(bench.report().texts()).isEqualTo(26_000);
    assertThat(bench.report().judgments()).isEqualTo(3);
    assertThat(values(bulk("budget=0").cluster("", OptionalInt.of(3), rows(texts, 999))))
        .isEqualTo(names);
    assertThat(bench.embedded).isEqualTo(26_000 - Clusters.BULK_SAMPLE);
  }

  @Test
  void tasksGiveTheDriversCosines() {
    DistinctRows pairs =
        Bench.rows(2, List.of(List.of("a b", "a c"), Arrays.asList("a", null), List.of("d", "d")));
    Answer first = bench.statement().similarity(pairs, OptionalInt.empty()).get(0);

    assertThat(values(bulk().similarity(LocalBulk.of(pairs, 2))))
        .containsExactly(((Answer.Value) first).text(), null, "1.0");
  }

  @Test
  void aModelThatTakesMoreThanItsEstimateIsStoppedByWhatAllTheStepsWillTake() {
    BulkRows rows = rows(Bench.numbered(100_000), 4_096);
    Question question = new Question.Filter("text");
    StatementContext context = bench.context();
    long estimate = new Outlays(context, new Asker(context), rows).each(question).usage().total();
    bench.llm.appetite = 3;

    // The first step alone would fit, even at that appetite.
    assertThatThrownBy(
            () -> bulk("budget=%d tokens".formatted(2 * estimate)).askEach(question, rows))
        .satisfies(Bench.error(ErrorCode.BUDGET_EXCEEDED, "beyond the"));
    assertThat(bench.llm.asked).hasSizeBetween(1, 200);
  }

  @Test
  void eachImageIsAskedAboutAndNoneIsEmbedded() {
    try (var loan = new ImageLoan()) {
      List<String> texts = new ArrayList<>(Bench.numbered(3_000));
      texts.add(
          loan.lend(new Image("a.png", Path.of("a.png"), "image/png", 1, HashCode.fromInt(1))));
      BulkRows rows = rows(texts, 500);

      assertThat(rows.holdsImages()).isTrue();
      assertThat(rows(Bench.numbered(10), 5).holdsImages()).isFalse();
      assertThatThrownBy(() -> bulk().cluster("", OptionalInt.empty(), rows))
          .hasMessageStartingWith("CLUSTER takes no images");
      assertThat(values(bulk().filter(Bench.means("text"), rows, 1))).hasSize(3_001);
      assertThat(bench.llm.asked).hasSize(3_001);
      assertThat(bench.embedded).isZero();
    }
  }

  private Map<Long, String> top(long limit, boolean highest, int pageSize, String... settings) {
    return Maps.filterValues(
        LocalBulk.values(
            bulk(settings).top(GOOD, rows(REVIEWS, pageSize), limit, highest, 1).pages()),
        Objects::nonNull);
  }

  private BulkOperators bulk(String... settings) {
    return bench.statement(settings).bulk().orElseThrow();
  }

  private static BulkRows rows(List<String> texts, int pageSize) {
    return LocalBulk.of(Bench.column(texts), pageSize);
  }

  private static List<String> values(BulkAnswers answers) {
    return new ArrayList<>(LocalBulk.values(answers.pages()).values());
  }
}
