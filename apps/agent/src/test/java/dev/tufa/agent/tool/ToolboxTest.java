package dev.tufa.agent.tool;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ToolboxTest {
  private static final String REFUNDS =
      "SELECT COUNT(*) FROM tickets WHERE body MEANS 'wants money'";

  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    bench = new Workbench(folder);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void aQueryGivesItsRowsCostAndPromise() throws IOException {
    Outcome outcome = bench.run("query", "sql", REFUNDS);

    assertThat(Json.parse(outcome.text()).path("rows")).hasToString("[[30]]");
    assertThat(outcome.text()).contains("120 judgments").doesNotContain("kept_as");
    assertThat(outcome.promises()).containsExactly("exact");
    assertThat(outcome.bill().tokens()).isPositive();
  }

  @Test
  void aLargeResultIsKeptWholeForLaterQueries() throws IOException {
    JsonNode reply = bench.reply("query", "sql", "SELECT id, body FROM tickets");

    assertThat(reply.path("rows")).hasSize(20);
    assertThat(reply.path("row_count").asInt()).isEqualTo(120);
    assertThat(reply.path("rows_left_out").asInt()).isEqualTo(100);
    String sums = "SELECT COUNT(*), SUM(id) FROM " + reply.path("kept_as").asText();
    assertThat(bench.reply("query", "sql", sums).path("rows")).hasToString("[[120,7260]]");
  }

  @Test
  void longCellsAreCutVisiblyAndKeptUncut() throws IOException {
    JsonNode reply = bench.reply("query", "sql", "SELECT REPEAT('x', 50000) AS x FROM customers");

    assertThat(reply.toString()).hasSizeLessThan(9_000).contains("…[cut: 49,800 more characters]");
    String length = "SELECT MIN(LENGTH(x)), COUNT(*) FROM " + reply.path("kept_as").asText();
    assertThat(bench.reply("query", "sql", length).path("rows")).hasToString("[[50000,30]]");
    assertThat(bench.run("query", "sql", "SELECT REPEAT('x', 5000) AS x").text())
        .doesNotContain("cut");
  }

  @Test
  void aWideResultSaysWhatIsLeftOut() throws IOException {
    JsonNode reply =
        bench.reply("query", "sql", "SELECT id" + ", id".repeat(99) + " FROM customers LIMIT 1");

    assertThat(reply.path("columns_left_out").asInt()).isEqualTo(40);
    assertThat(reply.has("kept_as")).isTrue();
  }

  @Test
  void valuesStayExactAndOutlastTheLog() throws IOException {
    Outcome outcome =
        bench.run(
            "query",
            "sql",
            "SELECT 9007199254740993 AS a, 12345678.9 AS b, 'nan'::DOUBLE AS c, DATE '2025-01-02' AS d, ARRAY[1, NULL] AS e, '\"}],\"error\":\"' AS f");

    assertThat(outcome.text())
        .contains(
            "[[\"9007199254740993\",12345678.9,\"NaN\",\"2025-01-02\",[1,null],\"\\\"}],\\\"error\\\":\\\"\"]]");
    var mapper = new ObjectMapper();
    assertThat(mapper.readValue(mapper.writeValueAsString(outcome), Outcome.class))
        .isEqualTo(outcome);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE made AS SELECT 1 AS a",
        "/* SELECT */ COPY (SELECT 1 AS a) TO 'made.csv'",
        "SELECT 1; CREATE TABLE made AS SELECT 1 AS a",
        "EXPLAIN ANALYZE CREATE TABLE made AS SELECT 1 AS a",
        "REMEMBER 'made'",
        "SET budget = none"
      })
  void theReadingToolsChangeNothing(String sql) throws IOException {
    assertThat(bench.run("query", "sql", sql).failed()).isTrue();
    assertThat(bench.run("chart", "sql", sql, "kind", "bar", "title", "A").failed()).isTrue();
    assertThat(bench.data).isDirectoryNotContaining("glob:**/made*");
    assertThat(bench.session.state().assignments()).isEmpty();
    assertThat(bench.reply("catalog").has("memories")).isFalse();
  }

  @Test
  void deepSqlIsReadOnASmallStack() throws InterruptedException, ExecutionException {
    String deep = "SELECT (".repeat(95) + "SELECT 1" + ")".repeat(95);
    var reading = new FutureTask<>(() -> bench.prepare("query", "sql", deep));

    new Thread(null, reading, "small-stack", 160 << 10).start();

    assertThat(reading.get().shown()).isEqualTo(deep);
  }

  @Test
  void aChangeWaitsUntilItIsRunAndStaysInTheSources() {
    Call call = bench.prepare("change", "sql", "CREATE TABLE made AS SELECT 1 AS a");

    assertThat(call.isChange()).isTrue();
    assertThat(bench.prepare("change", "sql", "SELECT 1").isChange()).isFalse();
    assertThat(bench.data.resolve("made.parquet")).doesNotExist();
    assertThat(Workbench.run(call).error()).isEmpty();
    assertThat(bench.data.resolve("made.parquet")).exists();
    assertThat(bench.run("change", "sql", "COPY (SELECT 1 AS a) TO '../out.csv'").failed())
        .isTrue();
    assertThat(bench.data.resolveSibling("out.csv")).doesNotExist();
  }

  @Test
  void aReadOnlyToolboxNeitherOffersNorRunsChanges() {
    var toolbox = new Toolbox(bench.session, false);

    assertThat(toolbox.declarations())
        .extracting(Declaration::name)
        .containsExactly("catalog", "query", "chart");
    assertThat(
            Workbench.run(
                    toolbox.prepare("change", "{\"sql\":\"CREATE VIEW made AS SELECT 1 AS a\"}"))
                .error())
        .contains("--writable");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "/*+ budget(none) */", "/*+ budget('$100') */", "/*+ budget(9999999) */"})
  void noHintLiftsWhatIsLeft(String hint) {
    Outcome outcome =
        bench
            .prepare("query", "sql", REFUNDS + hint)
            .run(Budget.ofTokens(50), new Cancellation(), Progress.SILENT);

    assertThat(outcome.error()).contains("50 tokens");
    assertThat(bench.judged).hasValue(0);
  }

  @Test
  void aCallThatFailsLateHasItsBillAndNoPromise() {
    Outcome outcome =
        bench.run(
            "query",
            "sql",
            "SELECT CAST(body AS INTEGER) FROM tickets WHERE body MEANS 'wants money'");

    assertThat(outcome.failed()).isTrue();
    assertThat(outcome.bill().tokens()).isPositive();
    assertThat(outcome.promises()).isEmpty();
  }

  @Test
  void cancellingStopsARunningQuery() {
    var cancellation = new Cancellation();

    assertThat(
            bench
                .prepare("query", "sql", REFUNDS)
                .run(Budget.NONE, cancellation, step -> cancellation.cancel())
                .error())
        .contains("cancelled");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sql | {} | The tools are catalog, query
          query | {"sql": | not valid JSON
          query | {"sql":"SELECT 1","sql":"SELECT 2"} | not valid JSON
          query | [] | one JSON object
          query | null | sql is missing
          query | {"query":"SELECT 1"} | no argument 'query'
          query | {"sql":["SELECT 1"]} | not a text
          query | {"sql":"SELECT bdy FROM tickets"} | body
          remember | {"kind":"fact","text":"A"} | one of definition, quirk, query
          remember | {"kind":"query","text":"A"} | give it as sql
          remember | {"kind":"query","text":"A","sql":"DROP TABLE tickets"} | give it as sql
          catalog | {"table":"tikets"} | Did you mean 'tickets'
          """)
  void aMistakeGoesBackWithItsCure(String tool, String arguments, String cure) {
    Call call = bench.toolbox.prepare(tool, arguments);

    assertThat(call.isChange()).isFalse();
    assertThat(Workbench.run(call).error()).contains(cure);
  }
}
