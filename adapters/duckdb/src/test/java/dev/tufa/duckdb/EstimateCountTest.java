package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EstimateCountTest {
  /** 6,000 rows, of which 1,500 have apples: one text in 1,000 rows, and 500 texts in one each. */
  private static final String ROWS =
      """
      WITH t AS (
        SELECT i, i % 3 AS g,
               CASE WHEN i < 1000 THEN 'apple pie' WHEN i < 1500 THEN 'apple ' || i
                    WHEN i < 5500 THEN 'pear ' || i END AS body
        FROM range(6000) r(i))
      """;

  private static final String APPLES = "ESTIMATE_COUNT(body MEANS 'apple')";

  private final Tufa tufa = new Tufa(Tufa.SHOP);

  private record Interval(long estimate, long low, long high) {
    boolean covers(long truth) {
      return low <= truth && truth <= high;
    }
  }

  @AfterEach
  void close() {
    tufa.close();
  }

  private List<Interval> estimates(String query) {
    return tufa
        .rows(ROWS + "SELECT q.e.estimate, q.e.low, q.e.high FROM (" + query + ") q")
        .stream()
        .map(row -> Splitter.on('|').splitToStream(row).map(Long::valueOf).toList())
        .map(numbers -> new Interval(numbers.get(0), numbers.get(1), numbers.get(2)))
        .toList();
  }

  private Interval estimate(String call) {
    return Iterables.getOnlyElement(estimates("SELECT " + call + " AS e FROM t"));
  }

  private static Interval exactly(long count) {
    return new Interval(count, count, count);
  }

  /** Each group is a copy of the rows with tickets of its own. The store knows only apples. */
  @Test
  void intervalsCoverAsOftenAsPromisedWhateverIsStored() {
    tufa.rows(ROWS + "SELECT /*+ mode(exact) */ i FROM t WHERE i < 1500 AND body MEANS 'apple'");
    tufa.set("confidence = 0.8");
    List<Interval> trials =
        estimates(
            "SELECT ESTIMATE_COUNT(body MEANS 'apple', 50) AS e FROM t, range(400) k(k) WHERE i % 10 = 0 GROUP BY k");
    assertThat(trials).hasSize(400);
    assertThat(trials.stream().filter(trial -> trial.covers(150)).count()).isBetween(320L, 380L);
    assertThat(trials.stream().mapToLong(Interval::estimate).average().orElseThrow())
        .isCloseTo(150, within(5.0));
  }

  @Test
  void asksABoundedSampleOnceForEachSeed() {
    Interval first = estimate(APPLES);
    assertThat(first.covers(1500)).isTrue();
    assertThat(first.high() - first.low()).isBetween(400L, 520L);
    assertThat(tufa.llm.asked()).hasSizeBetween(300, 400);
    tufa.llm.asked().clear();
    assertThat(estimates("SELECT " + APPLES + " AS e FROM (SELECT * FROM t ORDER BY i DESC)"))
        .containsExactly(first);
    assertThat(tufa.llm.asked()).isEmpty();
    assertThat(estimate("/*+ seed(2) */ " + APPLES)).isNotEqualTo(first);
  }

  @Test
  void eachGroupingSetHasItsOwnSample() {
    List<Interval> found =
        estimates("SELECT " + APPLES + " AS e FROM t GROUP BY ROLLUP(g) ORDER BY g");
    assertThat(found.subList(0, 3))
        .allMatch(group -> group.covers(500) && group.high() - group.low() < 160);
    assertThat(found.get(3)).isEqualTo(estimate(APPLES));
  }

  @Test
  void isExactOnFewDistinctTextsOrWhenToldToBe() {
    assertThat(estimate("ESTIMATE_COUNT(LEFT(body, 7) MEANS 'apple')")).isEqualTo(exactly(1500));
    assertThat(estimate(APPLES + " FILTER (WHERE i < 1399)")).isEqualTo(exactly(1399));
    assertThat(estimate(APPLES + " FILTER (WHERE i < 0)")).isEqualTo(exactly(0));
    assertThat(estimate("/*+ mode(exact) */ " + APPLES)).isEqualTo(exactly(1500));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "body NOT MEANS 'apple'",
        "g = 1 AND body MEANS 'apple'",
        "NOT (NULLIF(g, 0) = 1 OR body MEANS 'apple')",
        "body MEANS '7' OR NULLIF(g, 0) = 1",
        "NOT (body MEANS '7' AND (i MEANS '3' OR NULLIF(g, 0) = 2))"
      })
  void takesConditionsAsWhereDoes(String condition) {
    String rows = " FROM t WHERE i % 17 = 0";
    long count =
        Long.parseLong(
            tufa.rows(ROWS + "SELECT COUNT(*)" + rows + " AND (" + condition + ")").get(0));
    assertThat(estimates("SELECT ESTIMATE_COUNT(" + condition + ") AS e" + rows))
        .containsExactly(exactly(count));
  }

  @Test
  void aFailedAnswerIsNeitherTrueNorFalse() {
    tufa.set("max_failures = 1");
    assertThat(
            tufa.rows(
                "SELECT g, ESTIMATE_COUNT(t MEANS 'apple') FROM (VALUES (1, 'apple'), (1, 'pear'), (1, 'unanswerable'), (1, 'unanswerable'), (2, 'unanswerable')) v(g, t) GROUP BY g ORDER BY g"))
        .containsExactly("1|{estimate=2, low=1, high=3}", "2|{estimate=null, low=0, high=1}");
  }

  @Test
  void isAnOrdinaryAggregate() {
    assertThat(
            tufa.rows(
                ROWS
                    + """
                    SELECT g, ESTIMATE_COUNT(body MEANS 'apple').low, COUNT(*) FILTER (WHERE body MEANS 'apple'),
                           quantile_disc(i, 1), ESTIMATE_COUNT(body MEANS 'pear').high,
                           (SELECT ESTIMATE_COUNT(u.body MEANS 'pie').low FROM t u WHERE u.g = t.g AND u.i < 1001)
                    FROM t WHERE i BETWEEN 1490 AND 1502 GROUP BY g
                    HAVING ESTIMATE_COUNT(body MEANS 'apple').high = 3
                    ORDER BY ESTIMATE_COUNT(body MEANS 'apple').estimate, g"""))
        .containsExactly("0|3|3|1500|1|334", "1|3|3|1501|1|333");
  }

  @Test
  void explainPricesTheSampleAndAsksNothing() {
    List<String> plan = tufa.rows("EXPLAIN " + ROWS + "SELECT " + APPLES + " FROM t");
    assertThat(tufa.llm.asked()).isEmpty();
    estimate(APPLES);
    assertThat(plan)
        .anyMatch(line -> line.contains(APPLES + "|1|" + tufa.llm.asked().size() + "|"));
  }
}
