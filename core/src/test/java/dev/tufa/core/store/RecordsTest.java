package dev.tufa.core.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordsTest {
  @TempDir Path store;

  private static Project project(String... places) {
    return new Project(List.of(places), Settings.DEFAULTS, Map.of());
  }

  private Records open(Project project) {
    return Records.in(Optional.of(store), project);
  }

  private static EventLog.Entry entry(String body) {
    Optional<String> words = Optional.of(body);
    return new EventLog.Entry(
        Instant.ofEpochMilli(5), "turn", Optional.of("query"), words, 10, 0.25, words, body);
  }

  private static long note(Records records, String text) {
    return records.memories().add(Memories.Kind.QUIRK, text, Optional.empty(), Optional.empty());
  }

  private static int result(ResultFiles files, String conversation, String text)
      throws IOException {
    return files.add(conversation, draft -> Files.exists(Files.writeString(draft, text))).get();
  }

  /** Only for a store that no other process has open, since reading a file frees its locks. */
  private String bytes() throws IOException {
    var all = new StringBuilder();
    try (Stream<Path> files = Files.walk(store)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        all.append(Files.readString(file, ISO_8859_1));
      }
    }
    return all.toString();
  }

  @Test
  void readingMakesNoFileAndWhatIsWrittenLasts() {
    try (Records records = open(project("a"))) {
      assertThat(records.events().conversations()).isEmpty();
      assertThat(records.memories().all()).isEmpty();
      assertThat(records.forget("c")).isZero();
      assertThat(store).isEmptyDirectory();
      records.events().append("c", 0, entry("one"));
      records.events().append("d", 0, entry("other"));
      records.events().append("c", 1, entry("two"));
    }
    try (Records records = open(project("a"))) {
      assertThat(records.events().read("c", 1))
          .containsExactly(new EventLog.Row("c", 2, entry("two")));
      assertThat(records.events().conversations())
          .containsExactly(
              new EventLog.Summary("c", entry("one"), 2, Instant.ofEpochMilli(5), 20, 0.5),
              new EventLog.Summary("d", entry("other"), 1, Instant.ofEpochMilli(5), 10, 0.25));
    }
  }

  @Test
  void ofRacingWritersOneGetsEachNumber() {
    List<CompletableFuture<Long>> writers =
        Stream.generate(
                () -> CompletableFuture.supplyAsync(this::race, task -> new Thread(task).start()))
            .limit(3)
            .toList();
    assertThat(writers.stream().mapToLong(CompletableFuture::join).sum()).isEqualTo(20);
    try (Records records = open(project("a"))) {
      assertThat(records.events().read("c", 0))
          .extracting(EventLog.Row::sequence)
          .isEqualTo(LongStream.rangeClosed(1, 20).boxed().toList());
      assertThatThrownBy(() -> records.events().append("c", 21, entry("after a gap")))
          .isInstanceOf(TufaException.class);
    }
  }

  private long race() {
    long won = 0;
    try (Records records = open(project("a"))) {
      for (int last = 0; last < 20; last++) {
        try {
          records.events().append("c", last, entry("x"));
          won++;
        } catch (TufaException lost) {
          assertThat(lost).hasMessageContaining("gone on elsewhere");
        }
      }
    }
    return won;
  }

  @Test
  void otherSourcesSeeAndDeleteNothing() throws IOException {
    try (Records mine = open(project("a"));
        Records other = open(project("a", "b"))) {
      mine.events().append("c", 0, entry("x"));
      long id = note(mine, "x");
      result(mine.results(), "c", "x");
      assertThat(other.events().read("c", 0)).isEmpty();
      assertThat(other.events().conversations()).isEmpty();
      assertThat(other.memories().all()).isEmpty();
      assertThat(other.results().numbers("c")).isEmpty();
      assertThat(other.memories().forget(id)).isFalse();
      assertThat(other.forget("c")).isZero();
      assertThat(mine.results().numbers("c")).containsExactly(1);
    }
  }

  @Test
  void aProjectIsItsPlacesWithoutPasswords() {
    assertThat(project("b", "./x/../a").scope())
        .isEqualTo(project(Path.of("a").toAbsolutePath().toString(), "b").scope());
    for (String url :
        List.of(
            "postgres://me:%s@host/shop",
            "postgres://me:a/b@%s\"@host/shop",
            "jdbc:mysql://host/shop?user=me&password=%s",
            "jdbc:oracle:thin:me/%s@host/shop",
            "jdbc:sqlserver://host;password={a;%s};databaseName=shop")) {
      String scope = project(url.formatted("old")).scope();
      assertThat(project(url.formatted("new")).scope()).as(url).isEqualTo(scope);
      assertThat(project(url.formatted("old").replace("shop", "farm")).scope()).isNotEqualTo(scope);
    }
  }

  @Test
  void noKeyOrPasswordIsStored() throws IOException {
    var project =
        new Project(
            List.of("postgres://me:planted-password@host/shop"),
            Settings.DEFAULTS.with("llm_key", "planted\"setting"),
            Map.of("OPENAI_API_KEY", "planted-variable", "SHORT_KEY", "say"));
    String json =
        "{\"say\":\"planted\\\"setting planted-variable planted-password mysql://u:planted@h/d\"}";
    try (Records records = open(project)) {
      records.events().append("c", 0, entry(json));
      records.memories().add(Memories.Kind.QUERY, json, Optional.of(json), Optional.empty());
      assertThat(records.events().read("c", 0).get(0).entry().body())
          .isEqualTo("{\"say\":\"*** *** *** mysql://u:***@h/d\"}");
    }
    assertThat(bytes()).contains("mysql://u:").doesNotContain("planted");
  }

  @Test
  void aKeyIsHiddenInNestedJsonAndNumbersStayNumbers() {
    var project =
        new Project(
            List.of("a"),
            Settings.DEFAULTS.with("llm_key", "planted\\setting"),
            Map.of("TEST_TOKEN", "000000000000"));
    String json = "{\"dollars\":0.30000000000000004,\"text\":\"{\\\"cell\\\":\\\"%s\\\"}%s\"}";
    String lines = "\\n".repeat(100_000);
    try (Records records = open(project)) {
      records.events().append("c", 0, entry(json.formatted("planted\\\\\\\\setting", lines)));

      assertThat(records.events().read("c", 0).get(0).entry().body())
          .isEqualTo(json.formatted("***", lines));
    }
  }

  @Test
  void whatIsForgottenLeavesTheDiskAndCannotGoOn() throws IOException {
    try (Records records = open(project("a"))) {
      records.events().append("gone", 0, entry("private ".repeat(2_000)));
      records.events().append("stays", 0, entry("public"));
      result(records.results(), "gone", "private");
      long id = note(records, "private");
      assertThat(note(records, " private ")).isEqualTo(id);

      assertThat(records.forget("gone")).isOne();
      assertThat(records.memories().forget(id)).isTrue();

      assertThat(note(records, "next")).isGreaterThan(id);
      assertThatThrownBy(() -> records.events().append("gone", 1, entry("more")))
          .hasMessageContaining("was deleted");
      assertThat(bytes()).contains("public").doesNotContain("private");
    }
  }

  @Test
  void theOldestResultsMakeRoomAndKeepTheirNumbers() throws IOException {
    try (var files = new ResultFiles(Optional.of(store), project("a"), 25)) {
      for (String conversation : List.of("../c", "d")) {
        Path file = files.file(conversation, result(files, conversation, "0123456789"));
        assertThat(file).startsWith(store.resolve("results"));
        Files.setLastModifiedTime(file, FileTime.fromMillis(conversation.charAt(0) * 1_000L));
      }
      assertThat(result(files, "d", "0123456789")).isEqualTo(2);
      assertThat(files.file("../c", 1)).isEmptyFile();
      assertThat(files.file("d", 1)).hasContent("0123456789");
      assertThat(result(files, "../c", "x")).isEqualTo(2);
    }
  }

  @Test
  void anEventCannotBeChangedAndANewerLogIsRefused() throws SQLException {
    try (Records records = open(project("a"))) {
      records.events().append("c", 0, entry("x"));
    }
    try (var file = DriverManager.getConnection("jdbc:sqlite:" + store.resolve(StoreFile.EVENTS))) {
      assertThatThrownBy(() -> Database.update(file, "UPDATE events SET body = ''"))
          .hasMessageContaining("never changed");
      Database.update(file, "PRAGMA user_version = 2");
    }
    try (Records records = open(project("a"))) {
      assertThatThrownBy(() -> records.events().read("c", 0)).hasMessageContaining("has format 2");
    }
  }
}
