package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Report;
import dev.tufa.planner.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What EXPLAIN shows, and what it spends. */
@Tag("slow")
class ExplainTest {
  private static final String QUERY =
      "SELECT shelf, SUM(INFER('n' FROM text AS INT)) FROM books WHERE text MEANS 'old' AND id < 1000 GROUP BY 1";

  private Tufa tufa;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    tufa = Library.in(folder);
    tufa.set("mode = exact");
  }

  @AfterEach
  void close() {
    tufa.close();
  }

  @Test
  void pricesEachStepWithoutAsking() {
    List<String> plan = tufa.rows("EXPLAIN " + QUERY);

    assertThat(tufa.llm.asked()).isEmpty();
    assertThat(
            plan.stream()
                .map(line -> line.replaceFirst("\\|.*", ""))
                .filter(step -> !step.matches(".*(·|Rule:).*")))
        .containsExactly(
            "Aggregate by shelf",
            "└ Semantic column: INFER('n' FROM text)",
            "  └ Semantic filter: text MEANS 'old'",
            "    └ Filter: id < 1000",
            "      └ Scan: books",
            "Total");
    assertThat(cell(plan, "Aggregate", 1)).startsWith("50 (");
    assertThat(cell(plan, "Scan", 1)).isEqualTo("3,000");
    assertThat(cell(plan, "Semantic filter", 2)).isEqualTo("1,000");
    assertThat(cell(plan, "Semantic column", 2)).matches("[\\d,]+ \\([\\d,]+–[\\d,]+\\)");
  }

  @Test
  void sharpensItsFiguresWithAPilotThatTheRunReuses() {
    List<String> plan = tufa.rows("EXPLAIN SAMPLE " + QUERY);
    int pilot = tufa.llm.asked().size();
    tufa.rows(QUERY);

    assertThat(pilot).isBetween(1, 400);
    assertThat(number(cell(plan, "Semantic filter", 1))).isBetween(50, 200);
    assertThat(tufa.llm.asked().size() - pilot)
        .isCloseTo(number(cell(plan, "Total", 2)), Percentage.withPercentage(15));
  }

  @Test
  void putsWhatWasSpentBesideWhatWasExpected() {
    tufa.set("mode = certified");
    List<String> plan = tufa.rows("EXPLAIN ANALYZE SELECT id FROM books WHERE text MEANS 'red'");

    assertThat(cell(plan, "Total", 2))
        .startsWith(Figures.count(tufa.llm.asked().size()) + " (expected ");
    assertThat(number(cell(plan, "Semantic filter", 1)))
        .isEqualTo(tufa.rows("SELECT id FROM books WHERE text MEANS 'red'").size());
    assertThat(plan).anyMatch(line -> line.contains("proved recall >= 95%"));
  }

  @Test
  void namesTheRulesAndWarnsOfTheBudget() {
    tufa.set("budget = 100");

    assertThat(
            tufa.rows(
                "EXPLAIN SELECT * FROM (SELECT * FROM books WHERE text MEANS 'red') WHERE id < 500"))
        .anyMatch(line -> line.startsWith("Rule: PushFilterBelowProject"))
        .anyMatch(line -> line.contains("is likely to exceed the budget of 100 tokens"));
  }

  @Test
  void explainsEveryQueryThatCanRun() throws IOException {
    try (var shop = new Tufa(Tufa.SHOP)) {
      assertThat(SameAsDuckDbTest.queries().filter(sql -> !sql.equals(WordLlm.inTufaSyntax(sql))))
          .allSatisfy(
              sql ->
                  assertThat(shop.rows("EXPLAIN " + WordLlm.inTufaSyntax(sql)))
                      .anyMatch(line -> line.startsWith("Total")));
      assertThat(shop.llm.asked()).isEmpty();
    }
  }

  @Test
  void doesNotRunAClassicalQuery() {
    assertThat(
            cell(
                tufa.rows(
                    "EXPLAIN SELECT 1 FROM books a, books b, books c, books d WHERE a.id + b.id < c.id - d.id"),
                "Total",
                2))
        .isEqualTo("0");
  }

  private static String cell(List<String> plan, String step, int column) {
    return Splitter.on('|')
        .splitToList(plan.stream().filter(line -> line.contains(step)).findFirst().orElseThrow())
        .get(column);
  }

  private static int number(String cell) {
    return Integer.parseInt(cell.replaceFirst(" .*", "").replace(",", ""));
  }

  @Test
  void pricesAColumnByTheRowsThatALimitKeeps() {
    List<String> plan =
        tufa.rows(
            "EXPLAIN SELECT INFER('n' FROM text) FROM books WHERE (id, text) MEANS 'red' LIMIT 3");

    assertThat(cell(plan, "Semantic column", 2)).matches("3( \\(\\d–3\\))?");
    assertThat(plan).anyMatch(line -> line.contains("Semantic filter: (id, text) MEANS 'red'"));
  }

  @Test
  void pricesOnceWhatIsAskedTwice() {
    List<String> plan =
        tufa.rows(
            "EXPLAIN SELECT * FROM (SELECT INFER('n' FROM text AS INT) AS n, text MEANS 'red' AS red FROM books) WHERE n > 5 AND red");

    assertThat(plan).filteredOn(line -> line.contains("reuses the answers")).hasSize(2);
  }

  @Test
  void warnsOfWhatIsLeftOfTheDailyBudget() {
    try (var shop =
        new Tufa(new WordLlm(), settings -> settings.with("daily_budget", "20"), Tufa.SHOP)) {
      assertThat(shop.rows("EXPLAIN SELECT id FROM notes WHERE text MEANS 'red'"))
          .anyMatch(
              line ->
                  line.contains(
                      "is likely to exceed the 20 tokens left today of the daily_budget"));
      assertThat(shop.rows("EXPLAIN SELECT id FROM notes"))
          .noneMatch(line -> line.contains("exceed"));
    }
  }

  @Test
  void saysWhenAPilotDidNotFit() {
    assertThat(
            report("EXPLAIN SAMPLE SELECT /*+ budget(1) */ id FROM books WHERE text MEANS 'red'")
                .warnings())
        .singleElement()
        .asString()
        .startsWith("A pilot did not fit");
    Report sampled = report("EXPLAIN SAMPLE SELECT id FROM books WHERE text MEANS 'red'");
    assertThat(sampled.warnings()).isEmpty();
    assertThat(sampled.line()).startsWith(tufa.llm.asked().size() + " judgments | ");
  }

  private Report report(String sql) {
    Run run = tufa.session.newRun(Progress.SILENT);
    run.execute(sql, List.of(), 0).orElseThrow().close();
    return run.report();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT id FROM books ORDER BY id DESC NULLS FIRST, text LIMIT 5 OFFSET 2 # Sort by id DESC NULLS FIRST, text, limit 5 rows, offset 2|5|
          SELECT id FROM books OFFSET 10                                 # Limit: all rows, offset 10|2,990|
          SELECT id FROM books WHERE text MEANS 'red' AND 1 = 0          # Total|0|0|
          SELECT id FROM books WHERE text MEANS 'it''s'                  # text MEANS 'it''s'
          SELECT id FROM books WHERE CASE WHEN id > 3 THEN 1 ELSE 0 END > 0 # CASE WHEN id > 3 THEN 1 ELSE 0 END > 0
          SELECT id FROM books WHERE id > ANY (SELECT id FROM books)     # id > SOME (SELECT ... FROM books)
          SELECT ESTIMATE_COUNT(text MEANS 'red') FROM books             # asks about every text
          """)
  void saysWhatTheQueryDoes(String sql, String expected) {
    assertThat(tufa.rows("EXPLAIN " + sql)).anyMatch(line -> line.contains(expected));
  }
}
