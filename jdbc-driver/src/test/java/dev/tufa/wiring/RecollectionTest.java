package dev.tufa.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.meter.Progress;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.EventLog;
import dev.tufa.core.store.Project;
import dev.tufa.core.store.ResultFiles;
import dev.tufa.planner.Session;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.results.Kept;
import dev.tufa.planner.results.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Memories, events and kept results, as SQL sees them. */
@Tag("slow")
class RecollectionTest {
  private static final String NUMBERS = "SELECT n FROM UNNEST(range(3000)) AS t (n) ORDER BY n";

  @TempDir Path store;

  private Settings settings() {
    return Settings.DEFAULTS.with("store", store.toString());
  }

  private static Parts open(Settings settings) {
    return new Parts(List.of(), settings, Map.of(), Supplied.NOTHING);
  }

  private static Rows start(Session session, String sql, Object... values) {
    return session.newRun(Progress.SILENT).execute(sql, Arrays.asList(values), 0).orElseThrow();
  }

  private static List<String> run(Session session, String sql, Object... values) {
    List<String> lines = new ArrayList<>();
    try (Rows rows = start(session, sql, values)) {
      while (rows.next()) {
        lines.add(text(IntStream.range(0, rows.columns().size()).mapToObj(rows::get).toList()));
      }
    }
    return lines;
  }

  private static String text(Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(RecollectionTest::text).toList().toString();
    }
    return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
  }

  private static Kept keep(Session session, String sql) {
    try (Rows rows = start(session, sql)) {
      return session.keep(rows, 2);
    }
  }

  private static void log(Parts parts, String conversation) {
    parts
        .events()
        .append(
            conversation,
            0,
            new EventLog.Entry(
                Instant.EPOCH,
                "result",
                Optional.of("query"),
                Optional.of("SELECT 'Ann'"),
                7,
                0.5,
                Optional.of("No Ann"),
                "{\"who\":\"Ann\"}"));
  }

  @Test
  void remembersListsAndForgets() {
    try (Parts parts = open(settings())) {
      Session session = parts.newSession("c");
      assertThat(run(session, "REMEMBER 'it''s big'")).containsExactly("[1]");
      run(session, "remember quirk ?", "'); DROP");
      run(parts.newSession(), "REMEMBER 'one' AS SELECT 1 /* plain */ + 0;");
    }
    try (Parts parts = open(settings())) {
      Session session = parts.newSession();
      assertThat(run(session, "SELECT id, kind, text, sql, conversation FROM tufa.memories"))
          .containsExactly(
              "[1, definition, it's big, null, c]",
              "[2, quirk, '); DROP, null, c]",
              "[3, query, one, SELECT 1 /* plain */ + 0, null]");
      run(session, "FORGET MEMORY 1");
      run(session, "FORGET MEMORY ?", 3);
      Map.of(
              "FORGET MEMORY 1",
              "no such memory",
              "FORGET MEMORY 99999999999999999999",
              "no such memory",
              "FORGET MEMORY",
              "write FORGET MEMORY 7",
              "FORGET MEMORY 2, 3",
              "write FORGET MEMORY 7",
              "FORGET CONVERSATION 'c'",
              "no such conversation",
              "REMEMBER",
              "write REMEMBER",
              "REMEMBER ' '",
              "is empty",
              "REMEMBER QUERY 'q'",
              "write REMEMBER",
              "REMEMBER 'q' AS SELECT * FROM nosuch",
              "nosuch",
              "REMEMBER '" + "x".repeat(2_001) + "'",
              "at most 2,000")
          .forEach(
              (sql, words) ->
                  assertThatThrownBy(() -> run(session, sql)).hasMessageContaining(words));
      assertThat(run(session, "SELECT id FROM tufa.memories")).containsExactly("[2]");
    }
    assertThat(Parser.parse("FORGET memory MEANS 'is fond'")).isInstanceOf(Statement.Forget.class);
  }

  @Test
  void aServersClientSeesTheWordsOfNoOtherConversationAndChangesNothing() {
    String events = "SELECT conversation, tool, sql, tokens, error, body FROM tufa.events";
    String open = ", query, SELECT 'Ann', 7, No Ann, {\"who\":\"Ann\"}]";
    try (Parts local = open(settings());
        Parts remote = open(settings().forRemoteClient(false))) {
      log(local, "a");
      log(local, "b");
      assertThat(run(local.newSession(), events)).containsExactly("[a" + open, "[b" + open);
      assertThat(run(remote.newSession("b"), events))
          .containsExactly("[a, query, SELECT ?, 7, failed, null]", "[b" + open);
      assertThat(run(remote.newSession(), events + " WHERE body LIKE '%Ann%'")).isEmpty();
      for (String write : List.of("REMEMBER 'x'", "FORGET MEMORY 1", "FORGET CONVERSATION 'a'")) {
        assertThatThrownBy(() -> run(remote.newSession(), write)).hasMessageContaining("read-only");
      }
    }
  }

  @Test
  void aResultLastsAsLongAsItsConversationAndIsNoOthers() {
    try (Parts parts = open(settings())) {
      Kept kept = keep(parts.newSession("a"), NUMBERS);
      assertThat(kept.table()).contains("results.result_1");
      assertThat(kept.rows()).isEqualTo(3000);
      assertThat(kept.preview()).containsExactly(List.of(0L), List.of(1L));
      log(parts, "a");
    }
    try (Parts parts = open(settings())) {
      Session session = parts.newSession("a");
      assertThat(
              keep(
                      session,
                      "SELECT * FROM results.result_1 x, results.result_1 y WHERE x.n = y.n + 2998")
                  .table())
          .contains("results.result_2");
      assertThat(run(session, "SELECT * FROM results.result_2 ORDER BY 1"))
          .containsExactly("[2998, 0]", "[2999, 1]");
      assertThat(run(session, "SELECT count(*) FROM results.result_1")).containsExactly("[3000]");
      assertThat(run(session, "SELECT n FROM results.result_1 LIMIT 1 OFFSET 5"))
          .containsExactly("[5]");
      assertThatThrownBy(() -> run(parts.newSession("b"), "SELECT * FROM results.result_1"))
          .hasMessageContaining("results");

      assertThat(run(parts.newSession(), "FORGET CONVERSATION 'a'")).containsExactly("[1]");
      assertThat(store.resolve("results")).isEmptyDirectory();
      assertThat(run(session, "SELECT * FROM tufa.events")).isEmpty();
    }
  }

  @Test
  void aResultKeepsEveryValueAndType() {
    try (Parts parts = open(settings().with("store", "none"))) {
      Session session = parts.newSession();
      for (String value :
          List.of(
              "NULL",
              "TRUE, 1::TINYINT, 0.1::FLOAT, 0.1::DOUBLE + 0.2, 'NaN'::DOUBLE, '-inf'::DOUBLE",
              "'12345678901234567890.123456789'::DECIMAL(38,9), '170141183460469231731687303715884105727'::HUGEINT",
              "'', 'NULL', 'a\"''\\ ' || chr(10) || chr(0) || '日本😀', '\\x00\\xFF'::BLOB",
              "DATE '2024-02-29', TIME '10:00:00', TIMESTAMP '2024-03-31 02:30:00.000001'",
              "'2024-01-01 10:00:00+02'::TIMESTAMPTZ, '12345-01-01'::DATE, '0044-03-15 (BC)'::DATE",
              "'infinity'::DATE, '-infinity'::DATE, 'infinity'::TIMESTAMP, '-infinity'::TIMESTAMPTZ",
              "to_days(-3) + to_microseconds(5), '00000000-0000-0000-0000-000000000001'::UUID",
              "['a', NULL, 'b,]', 'NULL'], [[1], [2, 3]], [0.1::DOUBLE, 'NaN'::DOUBLE]",
              "['12345678901234567890.1'::DECIMAL(38,9)], [DATE '2024-01-01'], [TRUE]",
              "histogram('a b'), histogram(1)",
              "date_part(['year', 'month'], DATE '2024-02-01')",
              "'{\"a\": [1]}'::JSON")) {
        String sql = "SELECT " + value;
        Kept kept = keep(session, sql);
        String again = "SELECT * FROM " + kept.table().orElseThrow();
        assertThat(run(session, again)).as(sql).isEqualTo(run(session, sql));
        assertThat(keep(session, again).columns().stream().map(column -> column.typeName()))
            .as(sql)
            .isEqualTo(kept.columns().stream().map(column -> column.typeName()).toList());
      }
    }
  }

  @Test
  void aResultThatCannotBeKeptIsStillCountedAndShown() throws IOException {
    var project = new Project(List.of(), settings(), Map.of());
    Path noFolder = Files.writeString(store.resolve("file"), "");
    try (Parts parts = open(settings());
        var small = new ResultFiles(Optional.of(store), project, 8_000);
        var broken = new ResultFiles(Optional.of(noFolder), project)) {
      assertThat(keep(parts.newSession(), "SELECT ['a'::BLOB]").warning().orElseThrow())
          .contains("Cast those");
      Map.of(small, "takes over", broken, "cannot be written")
          .forEach(
              (files, why) -> {
                try (Rows rows = start(parts.newSession(), NUMBERS)) {
                  Kept kept = new Results(files, "c").keep(rows, 2);
                  assertThat(kept.rows()).isEqualTo(3000);
                  assertThat(kept.preview()).hasSize(2);
                  assertThat(kept.table()).isEmpty();
                  assertThat(kept.warning().orElseThrow()).contains(why);
                  assertThat(files.numbers("c")).isEmpty();
                }
              });
    }
  }

  @Test
  void aSpoiltResultIsAnErrorAndNeverFewerRows() throws IOException {
    try (Parts parts = open(settings())) {
      Session session = parts.newSession("a");
      keep(session, NUMBERS);
      Path file;
      try (Stream<Path> files = Files.walk(store.resolve("results"))) {
        file = files.filter(Files::isRegularFile).findFirst().orElseThrow();
      }
      String whole = Files.readString(file);
      for (Map.Entry<String, String> fault :
          Map.of(
                  "",
                  "deleted to make room",
                  whole.substring(0, whole.indexOf("[\"9\"]")),
                  "is damaged",
                  whole.replace("[\"9\"]", "[\"x\"]"),
                  "cannot be read",
                  whole.replace("\"version\":1", "\"version\":2"),
                  "newer Tufa")
              .entrySet()) {
        Files.writeString(file, fault.getKey());
        assertThatThrownBy(() -> run(session, "SELECT sum(n) FROM results.result_1"))
            .hasMessageContainingAll(fault.getValue(), "Run its query again");
        assertThat(run(session, "SELECT count(*) FROM tufa.columns")).containsExactly("[0]");
      }
    }
  }
}
