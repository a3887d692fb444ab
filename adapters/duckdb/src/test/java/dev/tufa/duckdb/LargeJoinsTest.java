package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Report;
import dev.tufa.core.question.Answer;
import dev.tufa.planner.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins with a side that is too large for the driver. */
@Tag("slow")
class LargeJoinsTest {
  private static final int ROWS = 3_000;
  private static final int TOPICS = 20;
  private static final int MOST_HELD = 1_000;
  private static final String LABELLED =
      "SELECT n.id, t.id FROM notes n JOIN topics t ON n.text MATCHES t.name";

  @TempDir static Path folder;

  private final PairLlm llm = new PairLlm();
  private final WithWorkers workers = new WithWorkers(MOST_HELD, 700);
  private final Tufa tufa =
      new Tufa(
          llm,
          settings ->
              settings.with("recall", "0.8").with("precision", "0.8").with("budget", "none"),
          folder,
          workers::around);

  /** Each note has a topic, but for every 50th. Two topics have no note. */
  @BeforeAll
  static void write() throws IOException {
    write(
        "notes",
        "id,text",
        ROWS,
        i ->
            "%d,%s note%d%s"
                .formatted(
                    i, i % 50 == 0 ? "nothing" : "topic" + i % TOPICS, i, " more".repeat(20)));
    write("topics", "id,name", TOPICS + 2, i -> "%d,topic%d".formatted(i, i));
    write(
        "firms",
        "id,name",
        ROWS,
        i -> "%d,%s ltd".formatted(i, Fingerprint.of("" + i).toString().substring(0, 10)));
  }

  LargeJoinsTest() {
    llm.classes =
        text -> text.startsWith("topic") ? new Answer.Value(firstWord(text)) : Answer.NONE;
    llm.matches = (left, right) -> Answer.of(firstWord(left).equals(firstWord(right)));
  }

  @AfterEach
  void close() {
    tufa.close();
    assertThat(workers.handedOut()).isPositive();
    assertThat(workers.mostRead()).isLessThanOrEqualTo(MOST_HELD);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT n.id, t.id FROM notes n JOIN topics t ON n.text MATCHES t.name",
        "SELECT n.id, t.id FROM notes n JOIN topics t ON t.name MATCHES n.text",
        "SELECT n.id, t.id FROM notes n LEFT JOIN topics t ON n.text MATCHES t.name",
        "SELECT t.id, COUNT(n.id) FROM topics t LEFT JOIN notes n ON n.text MATCHES t.name GROUP BY 1",
        "SELECT id FROM notes n WHERE NOT EXISTS (SELECT 1 FROM topics t WHERE t.name MATCHES n.text)"
      })
  void aJoinToLabelsBecomesAClassification(String query) {
    assertThat(run(query).line()).contains("guessed the pairs from labels, and proved");
    assertThat(llm.judgments()).isLessThan(ROWS * TOPICS / 5);
    llm.requests.clear();
    assertSame(
        query, query.replaceAll("\\S+ MATCHES \\w+\\.\\w+", "n.id % 20 = t.id AND n.id % 50 > 0"));
    assertThat(llm.requests).isEmpty();
  }

  @Test
  void taughtPairsOutrankTheLabels() {
    String note = "topic1 note1" + " more".repeat(20);
    run("TEACH '%s' MATCHES 'topic1' AS FALSE".formatted(note));
    run("TEACH '%s' MATCHES 'topic7' AS TRUE".formatted(note));
    assertThat(run(LABELLED).line()).contains("guessed");
    assertThat(tufa.rows(LABELLED)).contains("1|7", "7|7").doesNotContain("1|1");
  }

  @Test
  void labelsThatDoNotSettleTheConditionAreDropped() {
    llm.classes = text -> new Answer.Value("topic3");
    assertThat(run(LABELLED).line()).doesNotContain("guessed");
    assertThat(tufa.rows(LABELLED))
        .hasSizeGreaterThan(ROWS * 8 / 10)
        .contains("1|1")
        .doesNotContain("1|3");
  }

  @ParameterizedTest
  @CsvSource({"fast, 1, not proved", "certified, 7, proved with", "exact, 300, ''"})
  void onlyRowsOfOneBlockMeetAndARerunIsFree(String mode, int blocks, String promise) {
    tufa.set("mode = '" + mode + "'");
    String query =
        "SELECT a.id, b.id FROM firms a JOIN firms b ON a.id %% %d = b.id * 2 %% %d AND "
            .formatted(blocks, blocks);
    String semantic = query + "a.name MATCHES b.name || ' co'";
    assertThat(run(semantic).line()).contains(promise);
    llm.requests.clear();
    assertSame(semantic, query + "a.id = b.id");
    assertThat(llm.requests).isEmpty();
  }

  @Test
  void anEmptySideHasNoPairs() {
    assertThat(tufa.rows(LABELLED + " AND t.id < 0")).isEmpty();
    assertThat(tufa.rows(LABELLED + " AND t.id = 1")).hasSize(ROWS / TOPICS);
  }

  @Test
  void anExactJoinBeyondTheBudgetIsRefusedUnasked() {
    tufa.set("mode = 'exact'");
    tufa.set("budget = 100000");
    assertThatThrownBy(() -> run("SELECT 1 FROM firms a JOIN notes b ON a.name MATCHES b.text"))
        .hasMessageContaining("budget");
    assertThat(llm.requests).isEmpty();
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

  private static String firstWord(String text) {
    return Iterables.get(Splitter.on(' ').split(text), 0);
  }

  private static void write(String table, String header, int rows, IntFunction<String> line)
      throws IOException {
    Files.writeString(
        folder.resolve(table + ".csv"),
        IntStream.range(0, rows).mapToObj(line).collect(joining("\n", header + "\n", "\n")));
  }
}
