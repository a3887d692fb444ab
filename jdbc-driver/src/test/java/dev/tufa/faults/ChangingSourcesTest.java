package dev.tufa.faults;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.ScriptedLlm;
import dev.tufa.Tufa;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sources that are added to, rewritten, replaced or deleted while a statement runs. */
@Tag("slow")
class ChangingSourcesTest {
  /** The table is read before the LLM is asked, and again after. */
  private static final String TWICE =
      "SELECT body FROM %s WHERE body MEANS 'is red' UNION ALL SELECT body FROM %<s WHERE id = 1";

  @TempDir Path data;
  @TempDir Path aside;
  private final List<String> asked = new CopyOnWriteArrayList<>();

  private record Trigger(int id) {}

  /** The change is made as the LLM answers for the first time. */
  private Tufa open(Callable<?> change) throws SQLException {
    var llm =
        new ScriptedLlm()
            .means(
                "is red",
                text -> {
                  if (asked.isEmpty()) {
                    make(change);
                  }
                  asked.add(text);
                  return text.contains("red");
                });
    return Tufa.builder().source(data).llm(llm).build();
  }

  /**
   * The change is made after planning, as a table that is read first is read for the first time.
   */
  private Tufa openChangingEarly(Callable<?> change) throws SQLException {
    var changed = new AtomicBoolean();
    Iterable<Trigger> trigger =
        () -> {
          if (!changed.getAndSet(true)) {
            make(change);
          }
          return List.of(new Trigger(1)).iterator();
        };
    return Tufa.builder()
        .source(data)
        .table("first_read", Trigger.class, trigger)
        .llm(new ScriptedLlm())
        .build();
  }

  private static void make(Callable<?> change) {
    try {
      change.call();
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  /** Puts a table of two rows in place, by one rename. */
  @CanIgnoreReturnValue
  private Path put(String name, String column, String text) throws IOException, SQLException {
    Path draft = aside.resolve(Path.of(name).getFileName());
    String rows = "SELECT 1 AS id, '%s' AS %s UNION ALL SELECT 2, 'blue'".formatted(text, column);
    String type = MoreFiles.getFileExtension(draft);
    boolean database = List.of("sqlite", "duckdb").contains(type);
    try (var connection =
            DriverManager.getConnection(database ? "jdbc:" + type + ":" + draft : "jdbc:duckdb:");
        var statement = connection.createStatement()) {
      statement.execute(
          database ? "CREATE TABLE notes AS " + rows : "COPY (%s) TO '%s'".formatted(rows, draft));
    }
    MoreFiles.createParentDirectories(data.resolve(name));
    return Files.move(draft, data.resolve(name), StandardCopyOption.ATOMIC_MOVE);
  }

  private static List<String> rows(Tufa tufa, String sql) throws SQLException {
    return tufa.query(sql).list(String.class).rows();
  }

  @ParameterizedTest
  @ValueSource(strings = {"notes.csv", "notes.json", "notes.parquet", "notes/part-0.parquet"})
  void twoStatesOfAFileAreNeverMixed(String name) throws Exception {
    put(name, "body", "red");
    try (Tufa tufa = open(() -> put(name, "body", "dark red"))) {
      assertThatThrownBy(() -> rows(tufa, TWICE.formatted("notes")))
          .hasMessageContainingAll("main.notes changed", "Run the statement again");
      assertThat(rows(tufa, TWICE.formatted("notes"))).containsExactly("dark red", "dark red");
    }
    assertThat(asked).containsExactlyInAnyOrder("red", "blue", "dark red");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"notes.csv | 1,dark red", "notes.json | {\"id\":1,\"body\":\"dark red\"}"})
  void aLogThatGrowsIsReadAsItWas(String name, String line) throws Exception {
    Path file = put(name, "body", "red");
    try (Tufa tufa = open(() -> Files.writeString(file, line + "\n", APPEND))) {
      assertThat(rows(tufa, TWICE.formatted("notes"))).containsExactly("red", "red");
      assertThat(rows(tufa, "SELECT body FROM notes")).containsExactly("red", "blue", "dark red");
    }
  }

  @Test
  void aLineThatWasHalfWrittenIsNoRow() throws Exception {
    Path file = Files.writeString(data.resolve("notes.csv"), "id,body\n1,red");
    try (Tufa tufa = open(() -> Files.writeString(file, "uced\n", APPEND))) {
      assertThatThrownBy(() -> rows(tufa, TWICE.formatted("notes")))
          .hasMessageContaining("main.notes changed");
    }
  }

  @Test
  void aLogThatNeverRestsGivesOneOfItsStates() throws Exception {
    Path file = Files.writeString(data.resolve("log.csv"), "id\n" + "1\n".repeat(50_000));
    var done = new AtomicBoolean();
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              while (!done.get()) {
                make(() -> Files.writeString(file, "1\n", APPEND));
              }
            },
            task -> new Thread(task).start());
    try (Tufa tufa = open(() -> file)) {
      assertThat(
              rows(
                  tufa,
                  "SELECT (SELECT COUNT(*) FROM log) - SUM(id) FROM log HAVING COUNT(*) >= 50000"))
          .containsExactly("0");
    } finally {
      done.set(true);
      writer.join();
    }
  }

  @Test
  void aFileThatGoesAwayIsNamed() throws Exception {
    Path file = put("notes.csv", "body", "red");
    try (Tufa tufa = open(() -> Files.deleteIfExists(file))) {
      assertThatThrownBy(() -> rows(tufa, TWICE.formatted("notes")))
          .hasMessageContaining("main.notes changed or went away");
    }
  }

  @Test
  void aFileThatWasReadToItsEndMayChange() throws Exception {
    Path file = put("notes.csv", "body", "red");
    try (Tufa tufa = open(() -> Files.writeString(file, "id,body\n1,green\n"))) {
      assertThat(rows(tufa, "SELECT body FROM notes WHERE body MEANS 'is red'"))
          .containsExactly("red");
    }
  }

  @Test
  void aStatementThatHasCostNothingStartsAfresh() throws Exception {
    Path file = put("notes.csv", "body", "red");
    try (Tufa tufa =
        openChangingEarly(() -> Files.writeString(file, "id,other,body\n1,x,green\n"))) {
      assertThat(rows(tufa, "SELECT body FROM first_read JOIN notes USING (id)"))
          .containsExactly("green");
    }
  }

  @ParameterizedTest
  @CsvSource({"shop.sqlite, true", "shop.sqlite, false", "shop.duckdb, true", "shop.duckdb, false"})
  void aDatabaseIsReadOnceBeforeTheAsking(String name, boolean deleted) throws Exception {
    Path file = put(name, "body", "red");
    try (Tufa tufa =
        open(() -> deleted ? Files.deleteIfExists(file) : put(name, "body", "green"))) {
      assertThat(rows(tufa, TWICE.formatted("shop.notes"))).containsExactly("red", "red");
    }
  }

  @ParameterizedTest
  @CsvSource({"shop.sqlite, true", "shop.sqlite, false", "shop.duckdb, true", "shop.duckdb, false"})
  void aDatabaseOrColumnThatHasGoneGivesNoRows(String name, boolean deleted) throws Exception {
    Path file = put(name, "body", "red");
    try (Tufa tufa =
        openChangingEarly(() -> deleted ? Files.deleteIfExists(file) : put(name, "other", "red"))) {
      assertThatThrownBy(() -> rows(tufa, "SELECT body FROM first_read, shop.notes"))
          .hasMessageContainingAll("the database 'shop'", "Check that");
    }
  }

  @Test
  void aFolderThatHasGoneIsNoEmptyTable() throws Exception {
    Path folder = Files.createDirectory(data.resolve("letters"));
    Files.writeString(folder.resolve("one.txt"), "red");
    try (Tufa tufa = openChangingEarly(() -> Files.move(folder, aside.resolve("letters")))) {
      assertThatThrownBy(() -> rows(tufa, "SELECT path FROM first_read, letters"))
          .hasMessageContainingAll(folder.toString(), "went away");
    }
  }
}
