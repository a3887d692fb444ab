package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.planner.Run;
import dev.tufa.planner.engine.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stages with more texts than the driver may hold. */
@Tag("slow")
class BulkStagesTest {
  private static final int HELD = 1_000;
  private static final String RED = "text MEANS 'red'";

  @TempDir Path folder;
  private final WithWorkers workers = new WithWorkers(HELD, 700);
  private Tufa tufa;

  @AfterEach
  void close() {
    tufa.close();
  }

  @Test
  void askingAboutEveryTextTakesSeveralStepsAndCountsAsOne() throws IOException {
    open(
        45_000,
        id -> id + (id % 2 == 0 ? " red" : " blue") + (id % 15_000 == 7 ? " unanswerable" : ""));
    tufa.set("mode = exact");
    List<Progress.Step> steps = new ArrayList<>();
    Run run = tufa.session.newRun(steps::add);

    assertThat(rows(run, "SELECT count(*), sum(id %% 2) FROM t WHERE %s".formatted(RED)))
        .containsExactly("22500|0");

    assertThat(run.report().texts()).isEqualTo(45_000);
    assertThat(run.report().warnings()).singleElement().asString().contains("for 3 texts");
    assertThat(steps).allMatch(step -> step.total() > 44_900);
    assertThat(tufa.llm.asked().stream().filter(text -> !text.contains("unanswerable")))
        .hasSize(44_997)
        .doesNotHaveDuplicates();
    assertThat(workers.mostRead()).isLessThanOrEqualTo(HELD);
  }

  @Test
  void maxFailuresIsAShareOfAllTheSteps() throws IOException {
    // 0.6% of all the texts, and 1.4% of the first step's.
    open(45_000, id -> "%05d%s".formatted(id, id < 20_000 && id % 70 == 0 ? " unanswerable" : ""));
    String sql = "SELECT count(INFER('the number' FROM text AS INTEGER)) FROM t";

    tufa.set("max_failures = 0.01");
    assertThat(tufa.rows(sql)).containsExactly("44714");
    tufa.set("max_failures = 0.005");
    assertThatThrownBy(() -> tufa.rows(sql)).hasMessageContaining("max_failures allows 0.5%");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text MEANS 'red'", "SCORE(text BY 'length') > 0", "text MATCHES 'red'"})
  void aBudgetThatFitsOnlyTheFirstStepIsRefusedBeforeThatIsPaidFor(String condition)
      throws IOException {
    open(60_000, id -> "%05d red".formatted(id));
    tufa.set("mode = exact");
    String sql = "SELECT count(*) FILTER (WHERE %s) FROM t".formatted(condition);
    tufa.set("budget = 1");
    long whole = needed(sql);

    tufa.set("budget = " + whole / 2);

    assertThat(needed(sql)).isCloseTo(whole, Percentage.withPercentage(10));
    assertThat(tufa.llm.asked()).as("a pilot at most").hasSizeLessThanOrEqualTo(40);
  }

  @Test
  void rowsThatShareTextsAreNotPricedAsIfEachHadItsOwn() throws IOException {
    open(40_000, id -> "");
    tufa.set("mode = exact");
    tufa.set("budget = 20000");

    assertThat(
            tufa.rows(
                "SELECT count(*) FROM t WHERE 'a' || (id % 200) MEANS '7' OR 'b' || divide(id, 200) MEANS '9'"))
        .containsExactly(Integer.toString(40_000 - 162 * 162));
  }

  @ParameterizedTest
  @ValueSource(strings = {"(text MEANS 'red')", "CLASSIFY(text INTO 'red', 'blue')"})
  void laterStagesAgreeWithTheGuessesOfALargeOne(String call) throws IOException {
    open(12_000, BulkStagesTest::partlyHidden);
    String all = "SELECT id, %s AS answer FROM t".formatted(call);
    String whole =
        "SELECT count(*), count(*) FILTER (WHERE a.answer <> b.answer) FROM (%s WHERE id < 10000) a JOIN (%s) b USING (id)"
            .formatted(all, all);
    Run run = tufa.session.newRun(Progress.SILENT);

    assertThat(rows(run, whole)).containsExactly("10000|0");
    assertThat(run.report().judgments()).isLessThan(6_000);
  }

  @Test
  void aSmallStageAgreesWithTheGuessesOfALargeOne() throws IOException {
    open(12_000, BulkStagesTest::partlyHidden);

    List<String> rows =
        tufa.rows(
            """
        SELECT DISTINCT first = (again MEANS 'red'), first, WHY(again MEANS 'red')
        FROM (SELECT id, text AS again, text MEANS 'red' AS first, sum((text MEANS 'red')::int) OVER () AS reds FROM t)
        WHERE id % 100 = 1 AND reds > 0
        """);

    assertThat(rows)
        .allMatch(row -> row.startsWith("true|"))
        .contains("true|false|embedding filter: guessed, not asked");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) FROM t WHERE text MEANS 'red'",
        "SELECT CLASSIFY(text INTO 'red', 'blue'), count(*) FROM t GROUP BY 1 ORDER BY 1",
        "SELECT id FROM t ORDER BY SCORE(text BY 'length') DESC LIMIT 5",
        "SELECT CLUSTER(text INTO 2), count(*) FROM t GROUP BY 1 ORDER BY 1"
      })
  void aRerunIsFreeAndExplainSaysSo(String sql) throws IOException {
    open(12_000, id -> "item " + id + (id % 2 == 0 ? " red" : " blue"));
    List<String> first = tufa.rows(sql);
    assertThat(tufa.llm.asked()).hasSizeBetween(1, 3_000);
    tufa.llm.asked().clear();
    tufa.set("budget = 5");

    assertThat(String.join("\n", tufa.rows("EXPLAIN " + sql))).contains("reuses its stored result");
    assertThat(tufa.rows(sql)).isEqualTo(first);
    assertThat(tufa.llm.asked()).isEmpty();
    assertThat(workers.mostRead()).isLessThanOrEqualTo(HELD);
  }

  @Test
  void aRewriteIsTestedOnTheDriverIfItsTextsFit() throws IOException {
    open(12_000, id -> "item " + id + " red");
    tufa.llm.propose("the number", "regexp_extract(x, '\\d+')");
    tufa.set("rewrite = all");

    assertThat(tufa.rows("SELECT sum(INFER('the number' FROM text AS INTEGER)) FROM t"))
        .containsExactly(Long.toString(12_000L * 11_999 / 2));
    assertThat(tufa.llm.asked()).hasSizeBetween(1, 300);
  }

  @Test
  void aRewriteOfMoreTextsIsLeftAndExplainSaysWhy() throws IOException {
    open(20 * HELD + 1, id -> "item " + id + (id % 2 == 0 ? " red" : " blue"));
    tufa.llm.propose("red", "contains(x, 'red')");
    tufa.set("rewrite = all");

    assertThat(String.join("\n", tufa.rows("EXPLAIN ANALYZE SELECT count(*) FROM t WHERE " + RED)))
        .contains("too many to test on the driver");
    assertThat(workers.mostRead()).isLessThanOrEqualTo(HELD);
  }

  @Test
  void resolveWarnsThatItHoldsItsTexts() throws IOException {
    open(HELD + 1, id -> "name %05d".formatted(id));
    tufa.set("mode = fast");
    Run run = tufa.session.newRun(Progress.SILENT);

    assertThat(rows(run, "SELECT count(DISTINCT RESOLVE(text)) FROM t")).containsExactly("1001");
    assertThat(run.report().warnings())
        .anyMatch(
            warning -> warning.startsWith("RESOLVE holds all of its 1,001 texts on the driver"));
  }

  @Test
  void aMaterializedViewWarnsThatItHoldsItsTexts() throws IOException {
    open(HELD + 1, id -> id + (id % 2 == 0 ? " red" : " blue"));
    tufa.set("mode = exact");
    Run run = tufa.session.newRun(Progress.SILENT);

    run.execute("CREATE MATERIALIZED VIEW reds AS SELECT id FROM t WHERE " + RED, List.of(), 0)
        .ifPresent(Rows::close);

    assertThat(tufa.rows("SELECT count(*) FROM reds")).containsExactly("501");
    assertThat(run.report().warnings())
        .singleElement()
        .asString()
        .startsWith("A materialized view holds all");
  }

  private void open(int count, IntFunction<String> text) throws IOException {
    Files.write(
        folder.resolve("t.csv"),
        Stream.concat(
                Stream.of("id,text"),
                IntStream.range(0, count).mapToObj(id -> id + "," + text.apply(id)))
            .toList());
    tufa = new Tufa(folder, workers::around);
  }

  /** The model finds a colour inside a longer word too, where no guess can. */
  private static String partlyHidden(int id) {
    return "item %d package%s %s"
        .formatted(
            id, id % 100 == 1 ? letters(id) + "red" : letters(id), id % 2 == 0 ? "red" : "blue");
  }

  private static String letters(int number) {
    return Integer.toString(number)
        .chars()
        .mapToObj(digit -> Character.toString(digit - '0' + 'f'))
        .collect(Collectors.joining());
  }

  /** The tokens that the budget's refusal names. */
  private long needed(String sql) {
    String message = catchThrowableOfType(TufaException.class, () -> tufa.rows(sql)).getMessage();
    assertThat(message).startsWith("The statement needs about ");
    return Long.parseLong(message.replaceFirst("^\\D*([\\d,]+) tokens.*", "$1").replace(",", ""));
  }

  private static List<String> rows(Run run, String sql) {
    return Tufa.lines(run.execute(sql, List.of(), 0).orElseThrow());
  }
}
