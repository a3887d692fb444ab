package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Report;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.planner.Run;
import dev.tufa.planner.explain.Titles;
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
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins that become classical ones: their plans, their rows and what they ask. */
@Tag("slow")
class JoinRewritesTest {
  private static final int ROWS = 240;
  private static final int TOPICS = 20;
  private static final String KEYS = "CAST(regexp_extract(x, '\\d+') AS INTEGER) = y";
  private static final String LEADS =
      "SELECT l.id, o.id FROM leads l JOIN orders o ON l.code MATCHES o.ref";
  private static final String LEADS_TRUTH =
      "SELECT l.id, o.id FROM leads l JOIN orders o ON l.id = o.id";
  private static final String MOODS =
      "SELECT a.id, b.id FROM notes a JOIN notes b ON a.text MATCHES b.text AND a.id < 60";
  private static final Answer REFUSED = new Answer.Failed("the model refused", true);

  @TempDir static Path folder;

  private final PairLlm llm = new PairLlm();
  private final Tufa tufa =
      new Tufa(llm, settings -> settings.with("recall", "0.8").with("precision", "0.8"), folder);

  /** Leads and orders that overlap but for 20; notes that have a mood and a topic. */
  @BeforeAll
  static void write() throws IOException {
    write("leads", "id,code", ROWS, i -> "%d,lead-%06d".formatted(i, 1_000 + i));
    write("orders", "id,ref", ROWS, i -> "%d,%d".formatted(i + 20, 1_020 + i));
    write(
        "notes",
        "id,text",
        ROWS,
        i -> "%d,%s topic%d note%d".formatted(i, i % 3 == 0 ? "glad" : "sad", i % TOPICS, i));
    write("topics", "id,name", 3 * TOPICS, i -> "%d,topic%d".formatted(i, i));
  }

  @AfterEach
  void close() {
    tufa.close();
  }

  @Test
  void joinOnCleanedKeys() {
    leads();
    assertPlan(LEADS, "JoinOnCleanedKeys");
    assertSame(LEADS, LEADS_TRUTH);
  }

  @ParameterizedTest
  @CsvSource({"same, =", "different, <>"})
  void joinOnClasses(String match, String operator) {
    moods(match);
    assertPlan(MOODS, "JoinOnClasses");
    assertSame(
        MOODS,
        "SELECT a.id, b.id FROM notes a JOIN notes b ON (a.id % 3 = 0) "
            + operator
            + " (b.id % 3 = 0) AND a.id < 60");
    assertThat(llm.judgments()).isLessThan(2 * ROWS + 100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"n.text MATCHES t.name", "t.name MATCHES n.text"})
  void joinOnLabels(String condition) {
    // Long texts, which a classification sends once and blocks send once for every 50 labels.
    String query =
        "SELECT n.id, t.id FROM (SELECT id, text || repeat(' more', 200) AS text FROM notes) n JOIN topics t ON "
            + condition;
    llm.classes = text -> new Answer.Value(word(text, 1));
    llm.matches =
        (left, right) ->
            Answer.of(
                left.contains(" ") ? word(left, 1).equals(right) : word(right, 1).equals(left));
    assertPlan(query, "JoinOnLabels");
    assertSame(query, "SELECT id, id % 20 FROM notes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT l.id, o.id FROM leads l LEFT JOIN orders o ON ?",
        "SELECT l.id, o.id FROM leads l RIGHT JOIN orders o ON ? AND l.id % 2 = o.id % 2",
        "SELECT l.id, o.id FROM leads l FULL JOIN orders o ON ?",
        "SELECT l.id, o.id FROM orders o JOIN leads l ON ?",
        "SELECT id FROM leads l WHERE id > 3 AND NOT EXISTS (SELECT 1 FROM orders o WHERE ? AND o.id <> 30)",
        "SELECT id, (SELECT COUNT(*) FROM leads l WHERE ?) FROM orders o",
        "SELECT l.id, x.id FROM leads l, LATERAL (SELECT o.id FROM orders o WHERE ?) x",
        "SELECT l.id, o.id FROM leads l, orders o WHERE ? AND l.id + o.id <> 80"
      })
  void everyFormOfJoinIsRewritten(String query) {
    leads();
    assertThat(run(query.replace("?", "l.code MATCHES o.ref")).line())
        .contains("guessed the pairs from cleaned keys");
    assertSame(query.replace("?", "l.code MATCHES o.ref"), query.replace("?", "l.id = o.id"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT o.id FROM orders o LEFT JOIN leads l ON l.code MATCHES o.ref | after",
        "SELECT o.id FROM orders o RIGHT JOIN leads l ON l.code MATCHES o.ref | before",
        "SELECT id FROM orders o WHERE NOT EXISTS (SELECT 1 FROM leads l WHERE l.code MATCHES o.ref) | after"
      })
  void theAuditCoversTheRowsThatMayBeReportedAsUnmatched(String query, String side) {
    leads();
    assertThat(run(query).line()).contains("guessed", "rows " + side + " MATCHES");
    tufa.set("rewrite = 'off'");
    assertThat(run(query).line()).contains("confirmed every pair", "rows " + side + " MATCHES");
  }

  @Test
  void aDenseAntiJoinAsksAboutTheRowsThatItWouldReport() {
    moods("same");
    llm.classes = text -> text.endsWith("note7") ? Answer.NONE : new Answer.Value(word(text, 0));
    String query =
        "SELECT id FROM notes a WHERE NOT EXISTS (SELECT 1 FROM notes b WHERE b.text MATCHES a.text)";
    assertThat(run(query).line()).contains("guessed the pairs from classes");
    assertThat(tufa.rows(query)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "right(x, 2) = right(y, 2)",
        "x = y",
        "contains(x, y)",
        "read_text(x) = y",
        "CAST(x AS INTEGER) = y",
        "not SQL at all"
      })
  void aBadProposalIsDroppedAndTheQueryStillAnswers(String proposal) {
    leads();
    llm.rewrite = new Answer.Value(proposal);
    assertThat(run(LEADS).line()).contains("confirmed every pair").doesNotContain("guessed");
    assertThat(llm.judgments()).isLessThan(50L * ROWS);
    assertSame(LEADS, LEADS_TRUTH);
  }

  @Test
  void aWrongSplitIsDroppedBeforeAllIsClassified() {
    moods("same");
    llm.split = new Answer.Value("{\"labels\": [\"glad\", \"sad\"], \"match\": \"different\"}");
    assertThat(run(MOODS).line()).doesNotContain("guessed");
    assertThat(
            llm.requests.stream()
                .filter(request -> request.question() instanceof Question.Classify)
                .mapToInt(Llm.Request::judgments)
                .sum())
        .isBetween(1, 25);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rewrite = 'off'", "mode = 'exact'", "precision = 1"})
  void someSettingsAllowNone(String setting) {
    leads();
    tufa.set(setting);
    run(LEADS + " AND l.id < 100");
    assertThat(llm.requests)
        .isNotEmpty()
        .allMatch(request -> request.question() instanceof Question.Match);
  }

  @Test
  void aSmallJoinAsksForNoProposal() {
    leads();
    run(LEADS + " AND l.id < 40 AND o.id < 60");
    assertThat(llm.judgments()).isEqualTo(40 * 40);
  }

  @Test
  void fastModeOnlyChecks() {
    leads();
    tufa.set("mode = 'fast'");
    assertThat(run(LEADS).line()).contains("checked a few, not proved");
    assertThat(llm.judgments()).isLessThan(12L * ROWS);
  }

  @Test
  void taughtAndStoredAnswersOutrankGuesses() {
    leads();
    var rule = llm.matches;
    llm.matches =
        (left, right) ->
            left.equals("lead-001001")
                ? Answer.of(right.equals("1077"))
                : left.equals("lead-001060") ? Answer.NO : rule.apply(left, right);
    tufa.rows("SELECT 'lead-001001' MATCHES '1077', 'lead-001060' MATCHES '1060'");
    run("TEACH 'lead-001050' MATCHES '1050' AS FALSE");
    run("TEACH 'lead-001002' MATCHES '1050' AS TRUE");
    assertThat(run(LEADS).line()).contains("guessed");
    assertThat(tufa.rows(LEADS))
        .hasSize(ROWS - 20)
        .contains("1|77", "2|50", "77|77")
        .doesNotContain("50|50", "60|60");
    assertThat(
            tufa.rows(
                "SELECT id FROM leads l WHERE id >= 20 AND NOT EXISTS (SELECT 1 FROM orders o WHERE l.code MATCHES o.ref)"))
        .containsExactlyInAnyOrder("50", "60");
  }

  @Test
  void aTextWithoutAKeyGoesToTheModel() {
    leads();
    llm.rewrite =
        new Answer.Value(
            KEYS.replace("(x,", "(nullif(x, 'lead-001040'),")
                .replace("= y", "= nullif(y, '1041')"));
    assertThat(run(LEADS).line()).contains("guessed");
    assertSame(LEADS, LEADS_TRUTH);
  }

  @Test
  void aFailedAnswerNeverMakesARowPassForUnmatched() {
    moods("same");
    var rule = llm.matches;
    llm.classes = text -> text.endsWith("note7") ? REFUSED : new Answer.Value(word(text, 0));
    llm.matches =
        (left, right) ->
            left.endsWith("note7") && right.endsWith("note8") ? REFUSED : rule.apply(left, right);
    assertThat(run(MOODS).warnings()).singleElement().asString().contains("1 pair");
    assertThat(tufa.rows(MOODS)).contains("7|10").doesNotContain("7|8");
    assertThatThrownBy(() -> run(MOODS.replace("JOIN", "LEFT JOIN")))
        .hasMessageContaining("reported as unmatched");
  }

  @Test
  void explainAsksNothingAndARerunIsFree() {
    leads();
    assertThat(tufa.rows("EXPLAIN " + LEADS)).noneMatch(line -> line.contains("Rewrite"));
    assertThat(llm.requests).isEmpty();
    List<String> first = tufa.rows(LEADS);
    llm.requests.clear();
    assertThat(tufa.rows("EXPLAIN " + LEADS))
        .anyMatch(line -> line.contains("a join on cleaned keys"))
        .anyMatch(line -> line.contains("Scan: leads"));
    assertThat(tufa.rows(LEADS)).containsExactlyInAnyOrderElementsOf(first);
    assertThat(run("EXPLAIN ANALYZE " + LEADS).pairs()).isEqualTo(ROWS * ROWS);
    assertThat(llm.requests).isEmpty();
  }

  private void leads() {
    llm.rewrite = new Answer.Value(KEYS);
    llm.matches =
        (left, right) -> Answer.of(Integer.parseInt(left.substring(5)) == Integer.parseInt(right));
  }

  private void moods(String match) {
    llm.split =
        new Answer.Value("{\"labels\": [\"glad\", \"sad\"], \"match\": \"%s\"}".formatted(match));
    llm.classes = text -> new Answer.Value(word(text, 0));
    llm.matches =
        (left, right) -> Answer.of(word(left, 0).equals(word(right, 0)) == match.equals("same"));
  }

  /** Before, a filter with MATCHES. After, each table's texts with their keys, which are joined. */
  private void assertPlan(String query, String rule) {
    tufa.withPlan(
        query,
        operators -> operators,
        (plan, execution) -> {
          var optimizer =
              new Optimizer(new Planning(execution, Effort.PILOT, new Attempts(true, Set.of())));
          RelNode before =
              Expressions.nodes(optimizer.order(plan))
                  .filter(Filter.class::isInstance)
                  .findFirst()
                  .orElseThrow();
          RelNode after = optimizer.rewrite(before, Scope.TOP, Double.POSITIVE_INFINITY);
          assertThat(RelOptUtil.toString(before)).startsWith("LogicalFilter(condition=[MATCHES(");
          assertThat(execution.journal().rules()).endsWith(rule);
          assertThat(Expressions.hasWork(after)).isFalse();
          List<Join> joins =
              Expressions.nodes(after)
                  .filter(Join.class::isInstance)
                  .map(Join.class::cast)
                  .toList();
          assertThat(joins)
              .map(join -> Titles.of(join).replaceAll(": \\w+ = text", ": ? = text"))
              .containsExactly(
                  "Inner join: key = key", "Inner join: ? = text", "Inner join: ? = text");
          assertThat(joins.subList(1, 3))
              .allMatch(join -> execution.exchange().count(join.getRight(), 2 * ROWS) <= ROWS);
          assertThat(execution.shares().next()).isEqualTo(0.8);
          return after;
        });
  }

  private void assertSame(String query, String classical) {
    assertThat(tufa.rows(query).stream().sorted().toList())
        .isNotEmpty()
        .isEqualTo(tufa.rows(classical).stream().sorted().toList());
  }

  private Report run(String sql) {
    Run run = tufa.session.newRun(Progress.SILENT);
    run.execute(sql, List.of(), 0).ifPresent(Tufa::lines);
    return run.report();
  }

  private static String word(String text, int place) {
    return Iterables.get(Splitter.on(' ').split(text), place);
  }

  private static void write(String table, String header, int rows, IntFunction<String> line)
      throws IOException {
    Files.writeString(
        folder.resolve(table + ".csv"),
        IntStream.range(0, rows).mapToObj(line).collect(joining("\n", header + "\n", "\n")));
  }
}
