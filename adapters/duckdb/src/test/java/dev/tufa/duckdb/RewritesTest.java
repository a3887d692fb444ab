package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Streams;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.meter.Report;
import dev.tufa.core.meter.Tier;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.planner.Run;
import dev.tufa.planner.rewrite.Attempts;
import dev.tufa.planner.rule.Optimizer;
import dev.tufa.planner.rule.Planning;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.stage.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The model says that a text means a word if it holds it, and infers a text's first number. */
@Tag("slow")
final class RewritesTest {
  private static final int ROWS = 3_000;
  private static final String RED = "SELECT id FROM items WHERE name MEANS 'red'";
  private static final String ONE = "SELECT id FROM items WHERE name MEANS 'item 1234 '";
  private static final String NUMBER = "INFER('the number' FROM name AS INTEGER)";

  @TempDir static Path folder;

  private final Tufa tufa = new Tufa(folder);

  /** The last rows have a blank name, none, and one with no number. */
  @BeforeAll
  static void writeItems() throws IOException {
    List<String> colours = List.of("red", "green", "blue", "dark red");
    Files.write(
        folder.resolve("items.csv"),
        Streams.concat(
                Stream.of("id,name,colour"),
                IntStream.range(0, ROWS)
                    .mapToObj(
                        i ->
                            "%d,item %d %s,%s"
                                .formatted(i, i, colours.get(i % 4), colours.get(i / 4 % 4))),
                Stream.of("3000,\" \",\" \"", "3001,,", "3002,no number,unanswerable"))
            .toList());
  }

  @AfterEach
  void close() {
    tufa.close();
  }

  @Test
  void fewValuesBecomeAnExactListOnTheRawColumn() {
    tufa.set("max_failures = 1");
    String sql = "SELECT id FROM items WHERE NOT colour MEANS 'red'";
    assertThat(tufa.rows(sql)).isEqualTo(ids("colour IN ('green', 'blue')"));
    assertThat(Set.copyOf(tufa.llm.asked())).hasSize(5);
    assertThat(rewritten(sql + " AND id < 3002", "MeansToValueList"))
        .isEqualTo("IN($2, 'blue', 'green')");
  }

  @Test
  void aFilterBecomesAPredicateOnTheRawColumn() {
    tufa.llm.propose("red", "x LIKE '%red'");
    assertThat(rewritten(RED, "MeansToPredicate")).startsWith("AND(LIKE($1, '%red'), IS NOT NULL(");
    assertThat(run(RED, ids("name LIKE '%red'")).line())
        .contains("proved recall", "decided by rewrite");
    assertThat(tufa.llm.asked()).hasSizeLessThan(400);
  }

  @Test
  void aNamedValueIsCheckedAndSaysSo() {
    tufa.llm.propose("item 1234 ", "x = 'item 1234 blue'");
    assertThat(rewritten(ONE, "MeansToCheckedValues")).isEqualTo("=($1, 'item 1234 blue')");
    Report report = run(ONE, List.of("1234"));
    assertThat(report.line()).contains("checked, not certified");
    assertThat(report.warnings()).singleElement().asString().contains("checked, not certified");
    assertThat(explain("", ONE))
        .contains("became name = 'item 1234 blue', which is checked, not certified");
    assertThat(tufa.llm.asked()).hasSizeLessThan(200);
  }

  @Test
  void inferBecomesAnExpressionAndAsksOnlyWhereThatFails() {
    tufa.llm.propose("the number", "split_part(x, ' ', 2)");
    String sql = "SELECT " + NUMBER + " FROM items";
    assertThat(rewritten(sql, "InferToExpression"))
        .matches(".*coalesce\\(CASE.*try\\(.*split_part.*INFER.*");
    assertThat(run(sql, tufa.rows("SELECT CASE WHEN id < 3000 THEN id END FROM items")).line())
        .contains("proved accuracy", "for 3,001 distinct texts");
    assertThat(tufa.llm.asked()).contains("no number").hasSizeLessThan(150);
  }

  @Test
  void aCheckFindsALookalikeThatTheValuesMiss() {
    tufa.llm.propose("item 123", "x = 'item 123 dark red'");
    String sql = "SELECT id FROM items WHERE name MEANS 'item 123'";
    assertThat(explain("SAMPLE", sql)).contains("the LLM disagreed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rewrite = certified", "rewrite = off", "mode = exact"})
  void aSettingForbidsTheCheck(String setting) {
    tufa.llm.propose("item 1234 ", "x = 'item 1234 blue'");
    tufa.set(setting);
    assertThat(explain("SAMPLE", ONE)).doesNotContain("became");
    assertThat(tufa.llm.asked().stream().anyMatch(text -> text.startsWith("{")))
        .isEqualTo(setting.endsWith("certified"));
  }

  @Test
  void fastModeOnlyScreens() {
    tufa.llm.propose("red", "x LIKE '%red'");
    tufa.set("mode = fast");
    Report report = run(RED, ids("name LIKE '%red'"));
    assertThat(report.line()).contains("not proved");
    assertThat(report.judgments()).isLessThanOrEqualTo(81);
  }

  @ParameterizedTest
  @ValueSource(strings = {"x LIKE '%red'", "CAST(split_part(x, ' ', 2) AS INT) % 4 IN (0, 3)"})
  void textsThatAreBlankOrFailStayOutUnderNot(String sql) {
    tufa.llm.propose("red", sql);
    Report report =
        run(
            "SELECT id FROM items WHERE NOT name MEANS 'red'",
            ids("name NOT LIKE '%red' AND name <> ' '"));
    assertThat(report.tiers()).containsKey(Tier.REWRITE);
  }

  @Test
  void aTextThatTheModelFailedOnStaysOutUnderNot() {
    tufa.llm.propose("red", "CAST(split_part(x, ' ', 2) AS INT) % 4 IN (0, 3)");
    tufa.set("max_failures = 1");
    Report report =
        run(
            "SELECT id FROM items WHERE NOT replace(name, 'no number', 'unanswerable') MEANS 'red'",
            ids("name NOT LIKE '%red' AND id < 3000"));
    assertThat(report.tiers()).containsKey(Tier.REWRITE);
    assertThat(report.unanswered()).isEqualTo(1);
  }

  @Test
  void aConditionOnSeveralColumnsIsAuditedWhole() {
    tufa.llm.propose("red", "x LIKE '%red'");
    tufa.llm.propose("7", "contains(x, '7')");
    tufa.rows("TEACH CAST(id AS VARCHAR) MEANS '7' AS true FROM items WHERE id = 1");
    Report report =
        run(
            RED + " OR (id MEANS '7' AND colour <> 'blue')",
            ids("name LIKE '%red' OR ((id = 1 OR contains(id::TEXT, '7')) AND colour <> 'blue')"));
    assertThat(report.promises()).singleElement().isInstanceOf(Promise.Proved.class);
    assertThat(report.tiers()).containsKey(Tier.REWRITE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x LIKE '%dark%'",
        "x NOT LIKE '%green'",
        "x LIKE",
        "length(x)",
        "true",
        "x IN (SELECT * FROM read_text('items.csv'))",
        "repeat(x, 2000000000) = ''",
        "regexp_matches(x, '(')"
      })
  void aBadProposalIsDroppedAndTheRerunIsFree(String sql) {
    tufa.llm.propose("red", sql);
    List<String> rows = ids("name LIKE '%red' AND id < 1000");
    assertThat(run(RED + " AND id < 1000", rows).tiers()).doesNotContainKey(Tier.REWRITE);
    assertThat(run(RED + " AND id < 1000", rows).judgments()).isZero();
  }

  @Test
  void aWrongExpressionIsDropped() {
    tufa.llm.propose("the number", "length(x)");
    assertThat(run("SELECT " + NUMBER + " FROM items WHERE id < 500", ids("id < 500")).promises())
        .containsExactly(Promise.EXACT);
  }

  @Test
  void taughtAnswersOutrankEachRewrite() {
    tufa.llm.propose("red", "x LIKE '%red'");
    tufa.llm.propose("item 1234 ", "x = 'item 1234 blue'");
    tufa.llm.propose("the number", "split_part(x, ' ', 2)");
    tufa.rows(RED);
    // More than a list of literals would hold.
    tufa.rows("TEACH name MEANS 'red' AS id = 1 FROM items WHERE id < 700");
    tufa.rows("TEACH name MEANS 'item 1234 ' AS true FROM items WHERE id = 5");
    tufa.rows("TEACH " + NUMBER + " AS 77777 FROM items WHERE id = 5");
    assertThat(run(RED, ids("id = 1 OR (id >= 700 AND name LIKE '%red')")).tiers())
        .containsKey(Tier.REWRITE);
    assertThat(run(ONE, List.of("5", "1234")).tiers()).containsKey(Tier.REWRITE);
    assertThat(
            run("SELECT id FROM items WHERE " + NUMBER + " IN (5, 6, 77777)", List.of("5", "6"))
                .tiers())
        .containsKey(Tier.REWRITE);
  }

  @Test
  void aRerunIsFreeUntilTheQuestionIsForgotten() {
    tufa.llm.propose("red", "x LIKE '%red'");
    List<String> rows = ids("name LIKE '%red'");
    long first = run(RED, rows).judgments();
    assertThat(run(RED, rows).judgments()).isZero();
    assertThat(explain("", RED)).contains("became name LIKE '%red'");
    tufa.rows("FORGET name MEANS 'red'");
    assertThat(run(RED, rows).judgments()).isEqualTo(first);
  }

  @Test
  void aSharedQuestionKeepsOneAnswerForEachText() {
    // Wrong for one text in a hundred, which the promise allows.
    tufa.llm.propose(
        "the number", "CASE WHEN x LIKE '%00 %' THEN '-1' ELSE split_part(x, ' ', 2) END");
    assertThat(
            tufa.rows(
                "SELECT DISTINCT %1$s, WHY(%1$s) FROM items WHERE %1$s < 0".formatted(NUMBER)))
        .containsExactly("-1|rewrite: guessed, not asked");
    tufa.llm.propose("red", "x LIKE '%red'");
    assertThat(explain("SAMPLE", "SELECT name MEANS 'red' FROM items WHERE name MEANS 'red'"))
        .doesNotContain("Rewrite");
  }

  @Test
  void onlyALargeInputIsWorthAProposal() {
    tufa.llm.propose("red", "x LIKE '%red'");
    assertThat(run(RED + " AND id < 300", ids("name LIKE '%red' AND id < 300")).judgments())
        .isEqualTo(300);
  }

  @Test
  void explainAsksNothingAndItsSampleLittle() {
    tufa.llm.propose("7 dark", "x LIKE '%7 dark%'");
    String sql = "SELECT id FROM items WHERE name MEANS '7 dark'";
    explain("", sql);
    assertThat(tufa.llm.asked()).isEmpty();
    assertThat(explain("SAMPLE", sql)).contains("may become name LIKE '%7 dark%'");
    assertThat(tufa.llm.asked()).hasSizeLessThanOrEqualTo(200);
  }

  @Test
  void aWalkForARareValueTakesTheRewrite() {
    tufa.llm.propose("item 2999 ", "x = 'item 2999 dark red'");
    assertThat(
            run("SELECT id FROM items WHERE name MEANS 'item 2999 ' LIMIT 1", List.of("2999"))
                .judgments())
        .isLessThan(600);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT a.id, b.id FROM items a LEFT JOIN items b ON a.id = b.id + 1 AND b.name MEANS 'red'",
        "SELECT id FROM items WHERE id NOT IN (SELECT id + 1 FROM items WHERE name MEANS 'red')",
        "SELECT id FROM (SELECT * FROM items ORDER BY id DESC LIMIT 900) WHERE name MEANS 'red'",
        "SELECT id FROM items a WHERE name MEANS 'red' AND EXISTS (SELECT 1 FROM items b WHERE b.id = 2 * a.id)",
        "SELECT id FROM items WHERE NOT (name MEANS 'red' OR id % 7 = 0) AND colour MEANS 'green'",
        "SELECT id FROM items WHERE id > 2000 AND name MEANS 'red' AND NUMBER % 3 = 0",
        "SELECT id, CASE WHEN id % 2 = 0 THEN NUMBER END, INFER('the number' FROM name) FROM items",
        "SELECT NUMBER % 5, SUM(INFER('the number' FROM name AS DECIMAL(9, 2))) FROM items GROUP BY 1",
        "SELECT id, RANK() OVER (ORDER BY NUMBER) FROM (SELECT * FROM items ORDER BY id LIMIT 900)"
      })
  void aRightProposalGivesTheRowsOfAskingAboutAll(String query) {
    String sql = query.replace("NUMBER", NUMBER) + " ORDER BY 1";
    // The same query, with what the model does in place of each call.
    List<String> expected =
        tufa.rows(
            sql.replaceAll("([\\w.]+) MEANS ('\\w+')", "contains(nullif(trim($1), ''), $2)")
                .replaceAll(
                    "INFER\\('the number' FROM name( AS)?",
                    "CAST(nullif(regexp_extract(name, '\\\\d+'), '')$1")
                .replace("''))", "'') AS VARCHAR)"));
    tufa.set("max_failures = 1");
    tufa.llm.propose("red", "x LIKE '%red'");
    tufa.llm.propose("the number", "regexp_extract(x, '[0-9]+')");
    assertThat(run(sql, expected).tiers()).containsKey(Tier.REWRITE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          colour # red        # x LIKE '%red'
          name   # red        # CASE WHEN x LIKE 'item%' THEN x LIKE '%red' END
          name   # "item 123 " # x IN ('item 123 dark red', 'unanswerable')
          """)
  void aFailedAnswerDoesNotPassForNoMatch(String column, String instruction, String proposal) {
    tufa.set("max_failures = 1");
    tufa.llm.propose(instruction, proposal);
    String sql =
        "SELECT id FROM items WHERE (CASE WHEN id = 0 THEN 'unanswerable' ELSE %s END) MEANS '%s'"
            .formatted(column, instruction);
    assertThat(explain("ANALYZE", sql)).contains(" became ");
    assertThatThrownBy(() -> tufa.rows("SELECT id FROM items EXCEPT " + sql))
        .hasMessageContaining("no usable answer about 'unanswerable'");
  }

  private List<String> ids(String condition) {
    return tufa.rows("SELECT id FROM items WHERE " + condition);
  }

  private Report run(String sql, List<String> expected) {
    Run run = tufa.session.newRun(Progress.SILENT);
    assertThat(Tufa.lines(run.execute(sql, List.of(), 0).orElseThrow())).isEqualTo(expected);
    return run.report();
  }

  private String explain(String depth, String sql) {
    return String.join("\n", tufa.rows("EXPLAIN " + depth + " " + sql));
  }

  /** The expression that one rule puts in place of the query's semantic one. */
  private String rewritten(String sql, String rule) {
    return tufa.withPlan(
        sql,
        operators -> operators,
        (plan, execution) -> {
          RelNode before =
              Expressions.nodes(plan)
                  .filter(node -> Expressions.of(node).stream().anyMatch(Expressions::isSemantic))
                  .findFirst()
                  .orElseThrow();
          RelNode after =
              new Optimizer(new Planning(execution, Effort.PILOT, new Attempts(true, Set.of())))
                  .rewrite(before, Scope.TOP, Double.POSITIVE_INFINITY);
          assertThat(execution.journal().rules()).containsExactly(rule);
          return Expressions.of(after).get(0).toString().replace("_UTF-8", "");
        });
  }
}
