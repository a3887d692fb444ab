package dev.tufa;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SemanticIndexTest {
  private static final int TEXTS = 1_500;
  private static final String NEAREST =
      "SELECT id FROM notes %s ORDER BY SIMILARITY(text, 'w1 w2 w3') DESC, id LIMIT 3";
  private static final String INDEXED = "nearest texts found by a semantic index, not proved";

  @TempDir Path folder;
  private Path notes;
  private Tufa tufa;

  record Note(long id, String text) {}

  private static List<Note> made() {
    var random = new Random(1);
    return IntStream.range(0, TEXTS)
        .mapToObj(
            id ->
                new Note(
                    id,
                    random
                        .ints(4, 0, 30)
                        .mapToObj(word -> "w" + word)
                        .collect(joining(" ", "", " n" + id))))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private final List<Note> live = made();

  @BeforeEach
  void open() throws Exception {
    notes = folder.resolve("notes.csv");
    Files.writeString(
        notes,
        live.stream()
            .map(note -> note.id() + "," + note.text() + "\n")
            .collect(joining("", "id,text\n", "")));
    var llm =
        new ScriptedLlm()
            .matches(
                "end alike", (one, other) -> one.endsWith(other.substring(other.lastIndexOf(' '))));
    tufa =
        Tufa.builder()
            .source(notes)
            .table("live", live)
            .llm(llm)
            .set("cache", folder.resolve("cache").toString())
            .set("mode", "fast")
            .build();
  }

  @AfterEach
  void close() {
    tufa.close();
  }

  private Result<Long> run(String sql) throws SQLException {
    return tufa.query(sql).list(Long.class);
  }

  private void assertSameAsExact(String sql, boolean indexed) throws SQLException {
    Result<Long> result = run(sql);
    Result<Long> exact = run(sql.replaceFirst("SELECT", "SELECT /*+ mode(exact) */"));
    assertThat(result.rows()).hasSize(3).isEqualTo(exact.rows());
    assertThat(result.cost().promises().contains(INDEXED)).isEqualTo(indexed);
    assertThat(exact.cost().promises()).doesNotContain(INDEXED);
  }

  @Test
  void servesTheNearestRowsWhereItCan() throws SQLException {
    assertSameAsExact(NEAREST.formatted(""), false);
    assertThat(run("CREATE SEMANTIC INDEX ON notes (text)").rows()).containsExactly((long) TEXTS);
    assertSameAsExact(NEAREST.formatted(""), true);
    assertSameAsExact(NEAREST.formatted("WHERE id % 2 = 0"), true);
    assertSameAsExact(NEAREST.formatted("WHERE id % 50 = 0"), false);
    assertSameAsExact(NEAREST.formatted("").replace("DESC", "ASC"), false);
    assertSameAsExact(NEAREST.formatted("").replace("'w1 w2 w3'", "'w' || (id % 2)"), false);
    assertThat(tufa.query("EXPLAIN " + NEAREST.formatted("")).list(Step.class).toString())
        .contains("semantic index");
    try (Connection connection = tufa.dataSource().getConnection();
        var statement = connection.createStatement()) {
      statement.execute("DROP SEMANTIC INDEX ON notes (text)");
      assertThatThrownBy(() -> statement.execute("DROP SEMANTIC INDEX ON notes (text)"))
          .hasMessageContaining("no semantic index");
    }
    assertSameAsExact(NEAREST.formatted(""), false);
  }

  record Step(String step) {}

  @Test
  void followsAFileThatChangesWhole() throws Exception {
    run("CREATE SEMANTIC INDEX ON notes (text)");
    Files.writeString(notes, Files.readString(notes).replace(" n", " m") + "9999,w3 w2 w1\n");
    assertSameAsExact(NEAREST.formatted(""), true);
    assertThat(run(NEAREST.formatted("")).rows()).startsWith(9999L);
  }

  @Test
  void anIndexThatCannotBeWrittenFailsNoQuery() throws Exception {
    run("CREATE SEMANTIC INDEX ON notes (text)");
    try (Stream<Path> files = Files.walk(folder)) {
      Path lock = files.filter(file -> file.endsWith("write.lock")).findFirst().orElseThrow();
      Files.delete(lock);
      Files.createDirectory(lock);
    }
    Files.writeString(notes, Files.readString(notes) + "9999,w3 w2 w1\n");
    assertThat(run(NEAREST.formatted("")).rows()).startsWith(9999L);
  }

  @Test
  void followsATableThatDoesNotSayWhenItChanges() throws SQLException {
    String sql = NEAREST.formatted("").replace("notes", "live");
    run("CREATE SEMANTIC INDEX ON live (text)");
    long best = run(sql).rows().get(0);
    live.removeIf(note -> note.id() == best);
    live.add(new Note(9999, "w3 w2 w1"));
    assertSameAsExact(sql, true);
    assertThat(run(sql).rows()).startsWith(9999L).doesNotContain(best);
  }

  @Test
  void aJoinFindsItsNeighboursInIt() throws SQLException {
    run("CREATE SEMANTIC INDEX ON notes (text)");
    List<String> tasks = new CopyOnWriteArrayList<>();
    // The index lacks the one text that only the live table has, so using it shows as indexing.
    live.add(new Note(9999, "w3 w2 w1 n9999"));
    Query join =
        tufa.query(
            "SELECT /*+ rewrite(off) */ COUNT(*) FROM (SELECT 'the ' || text AS text FROM notes LIMIT 120) a JOIN live b ON a.text MATCHES b.text USING 'end alike'");
    assertThat(join.onProgress(step -> tasks.add(step.task())).list(Long.class).rows())
        .containsExactly(120L);
    assertThat(tasks).contains("Indexing texts");
  }
}
