package dev.tufa;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavingTest {
  private final Set<String> asked = ConcurrentHashMap.newKeySet();
  private volatile boolean contrary;

  private final ScriptedLlm llm =
      new ScriptedLlm()
          .means("is late", text -> note(text).contains("late") != contrary)
          .classify("", text -> note(text).contains("late") != contrary ? "delivery" : "billing")
          .infer("the number", text -> note(text).replaceAll("\\D", ""))
          .matches(
              "share a number",
              (one, other) -> note(one + "|" + other).matches(".* (\\d+)\\|.* \\1"));

  @TempDir Path root;
  private Path folder;
  private final List<Path> otherFolders = new ArrayList<>();

  private String note(String text) {
    asked.add(text);
    return text;
  }

  @BeforeEach
  void writeNotes() throws IOException {
    folder = Files.createDirectory(root.resolve("data"));
    Files.writeString(folder.resolve("notes.csv"), "id,text\n1,late parcel 1\n2,wrong bill 2\n");
  }

  /** Each statement has a new Tufa and no store, so only the folder remembers anything. */
  private List<String> run(String sql, String... settings) throws SQLException {
    Tufa.Builder builder = Tufa.builder().source(folder).llm(llm);
    otherFolders.forEach(builder::source);
    for (int i = 0; i < settings.length; i += 2) {
      builder.set(settings[i], settings[i + 1]);
    }
    asked.clear();
    try (Tufa tufa = builder.build()) {
      return Queries.rows(tufa, sql);
    }
  }

  private void append(String file, String lines) throws IOException {
    Files.writeString(
        folder.resolve(file), lines, StandardOpenOption.APPEND, StandardOpenOption.CREATE);
  }

  private List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile)
          .map(file -> file.getFileName().toString())
          .sorted()
          .toList();
    }
  }

  @Test
  void aTableKeepsItsRowsAndTypes() throws Exception {
    String query =
        "SELECT SUM(id) + 9007199254740993 AS \"a \"\"sum\"\"\", ARRAY_AGG(text) AS texts FROM notes WHERE text MEANS 'is late'";
    assertThat(run("CREATE TABLE \"Late ones\" AS " + query)).containsExactly("1|main.Late ones");
    assertThat(run("SELECT * FROM \"late ONES\""))
        .containsExactly("9007199254740994|['late parcel 1']");
    assertThat(asked).isEmpty();
    run("CREATE OR REPLACE TABLE \"LATE ONES\" AS SELECT texts FROM \"Late ones\"");
    assertThat(run("CREATE TABLE IF NOT EXISTS \"late ones\" AS SELECT 1")).isEmpty();
    assertThat(files()).containsExactly("Late ones.parquet", "notes.csv");
    run("DROP TABLE \"late ones\"");
    run("DROP TABLE IF EXISTS \"late ones\"");
    assertThat(files()).containsExactly("notes.csv");
  }

  @Test
  void parquetRoundsNothing() throws Exception {
    String query =
        "SELECT MAP(ARRAY['a'], ARRAY[SUM(id) + 9007199254740993]), to_days(400) + to_hours(1192) + to_milliseconds(5) FROM notes";
    run("CREATE TABLE exact AS " + query);
    assertThat(run("SELECT * FROM exact")).isEqualTo(run(query));
    for (String odd : List.of("to_microseconds(1500)", "to_hours(2000)", "to_days(-1)")) {
      assertThatThrownBy(() -> run("CREATE TABLE odd AS SELECT " + odd))
          .hasMessageContaining("Save its seconds");
    }
  }

  @Test
  void rulesSeeThroughAView() throws Exception {
    run(
        "CREATE VIEW labelled AS SELECT id, CLASSIFY(text INTO 'delivery', 'billing') AS team FROM notes -- all of them");
    assertThat(asked).isEmpty();
    run("CREATE VIEW twice AS SELECT a.id, b.team FROM labelled a JOIN labelled b ON a.id = b.id");
    assertThat(run("WITH notes AS (SELECT 9 AS id) SELECT team FROM twice WHERE id = 2"))
        .containsExactly("billing");
    assertThat(asked).containsExactly("wrong bill 2");
    assertThatThrownBy(() -> run("CREATE OR REPLACE VIEW labelled AS SELECT * FROM twice"))
        .hasMessageContaining("cannot read itself");
    Files.delete(folder.resolve("notes.csv"));
    assertThatThrownBy(() -> run("SELECT * FROM twice"))
        .hasMessageStartingWith("In the view labelled: There is no table 'notes'");
  }

  @Test
  void aViewReadsTheSchemaThatItWasWrittenIn() throws Exception {
    Files.createDirectory(folder.resolve("old"));
    append("old/notes.csv", "id\n7\n");
    run("CREATE VIEW old.new_ids AS SELECT id FROM notes");
    run("CREATE MATERIALIZED VIEW ids AS SELECT id FROM notes", "schema", "old");
    run("REFRESH MATERIALIZED VIEW old.ids");
    assertThat(run("SELECT * FROM new_ids UNION ALL SELECT * FROM ids", "schema", "old"))
        .containsExactly("1", "2", "7");
  }

  @Test
  void aRefreshAsksOnlyAboutNewTextsAndKeepsTheOthersAnswers() throws Exception {
    run(
        "CREATE MATERIALIZED VIEW v AS SELECT id, CLASSIFY(text INTO 'delivery', 'billing'), INFER('the number' FROM text) FROM notes WHERE text MEANS 'is late'");
    append("notes.csv", "3,a bill 3\n");
    contrary = true;
    for (List<String> fresh : List.of(List.of("a bill 3"), List.<String>of())) {
      run("REFRESH MATERIALIZED VIEW v");
      assertThat(asked).containsExactlyElementsOf(fresh);
      assertThat(run("SELECT * FROM v")).containsExactly("1|delivery|1", "3|delivery|3");
    }
    assertThat(files()).hasSize(3);
    run("DROP MATERIALIZED VIEW v");
    assertThat(files()).containsExactly("notes.csv");
  }

  @Test
  void aRefreshKeepsGuessesToo() throws Exception {
    append(
        "notes.csv",
        IntStream.range(3, 1_500)
            .mapToObj(i -> i + (i % 3 == 0 ? ",late parcel " : ",wrong bill ") + i + "\n")
            .collect(joining()));
    run(
        "CREATE MATERIALIZED VIEW v AS SELECT /*+ mode(certified) */ id FROM notes WHERE text MEANS 'is late'");
    assertThat(asked.size()).isLessThan(1_000);
    List<String> before = run("SELECT * FROM v");
    append("notes.csv", "1500,wrong again\n");
    contrary = true;
    run("REFRESH v");
    assertThat(asked).containsExactly("wrong again");
    assertThat(run("SELECT * FROM v"))
        .containsExactlyElementsOf(Iterables.concat(before, List.of("1500")));
  }

  @Test
  void aRefreshJoinsOnlyWhatIsNew() throws Exception {
    append("orders.csv", "name\norder 1\norder 3\n");
    run(
        "CREATE MATERIALIZED VIEW v AS SELECT id, name FROM notes LEFT JOIN orders ON text MATCHES name USING 'share a number'");
    append("notes.csv", "3,bill 3\n");
    append("orders.csv", "order 2\n");
    run("REFRESH v");
    assertThat(asked)
        .hasSize(5)
        .allMatch(pair -> pair.startsWith("bill 3") || pair.endsWith("order 2"));
    run("REFRESH v");
    assertThat(asked).isEmpty();
    assertThat(run("SELECT * FROM v ORDER BY id"))
        .containsExactly("1|order 1", "2|order 2", "3|order 3");
  }

  @Test
  void aRefreshKeepsGroupsAndSpellings() throws Exception {
    run(
        "CREATE MATERIALIZED VIEW v AS SELECT id, CLUSTER(text INTO 2) AS theme, RESOLVE(text, 'share a number') AS same FROM notes");
    List<String> before = run("SELECT theme, same FROM v ORDER BY id");
    append("notes.csv", "3,a wrong bill 2\n4,a wrong bill 2\n");
    run("REFRESH v");
    assertThat(run("SELECT theme, same FROM v ORDER BY id"))
        .containsExactly(before.get(0), before.get(1), before.get(1), before.get(1));
  }

  @Test
  void aLessonOutranksAPin() throws Exception {
    String[] store = {"store", root.resolve("store").toString()};
    run("CREATE MATERIALIZED VIEW v AS SELECT id FROM notes WHERE text MEANS 'is late'", store);
    run("TEACH text MEANS 'is late' AS id = 2 FROM notes", store);
    run("REFRESH v", store);
    assertThat(run("SELECT * FROM v")).containsExactly("2");
  }

  @Test
  void aLessonOutranksASpelling() throws Exception {
    String[] store = {"store", root.resolve("store").toString()};
    append("notes.csv", "3,a bill 2\n");
    run(
        "CREATE MATERIALIZED VIEW v AS SELECT DISTINCT RESOLVE(text, 'share a number') FROM notes",
        store);
    run("TEACH 'a bill 2' MATCHES 'wrong bill 2' USING 'share a number' AS FALSE", store);
    assertThat(run("SELECT * FROM v")).hasSize(2);
    assertThat(run("REFRESH v", store)).containsExactly("3|main.v");
  }

  @Test
  void aFailedWriteLeavesTheOldTableWhole() throws Exception {
    run("CREATE MATERIALIZED VIEW v AS SELECT CAST(id AS TINYINT) FROM notes");
    List<String> before = files();
    append("notes.csv", "300,too large\n");
    assertThatThrownBy(() -> run("REFRESH v")).hasMessageContaining("300");
    assertThat(run("SELECT * FROM v")).containsExactly("1", "2");
    assertThat(files()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "json", "jsonl", "parquet"})
  void aCopyReadsBackTheSame(String format) throws Exception {
    String query =
        "SELECT id, text || ', \"é\"' AS \"the text\", DATE '2024-02-29' AS day FROM notes";
    run("COPY (SELECT 1) TO 'out." + format + "'");
    assertThat(run("COPY (" + query + ") TO 'out." + format + "' (OVERWRITE)"))
        .containsExactly("2|" + folder.resolve("out." + format));
    assertThat(run("SELECT id, \"the text\", day FROM out")).isEqualTo(run(query));
  }

  @Test
  void aCopiedTextIsNoFormula() throws Exception {
    run("COPY (SELECT '=' || chr(10) || '1+1' AS a) TO 'lines.csv'");
    assertThat(folder.resolve("lines.csv")).content().contains("'=");
    String query = "(SELECT '=1+1' AS \"@a\", '-1.5' AS b, -2 AS c)";
    run("COPY " + query + " TO 'safe.csv'");
    run("COPY " + query + " TO 'raw.csv' (RAW)");
    assertThat(folder.resolve("safe.csv"))
        .content()
        .isEqualToIgnoringWhitespace("'@a,b,c '=1+1,-1.5,-2");
    assertThat(folder.resolve("raw.csv"))
        .content()
        .isEqualToIgnoringWhitespace("@a,b,c =1+1,-1.5,-2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          CREATE OR REPLACE TABLE notes AS @      # did not make 'notes'
          DROP TABLE notes                        # did not make 'notes'
          CREATE OR REPLACE TABLE theirs AS @     # did not make 'theirs'
          CREATE TABLE ours AS @                  # Write CREATE OR REPLACE
          CREATE OR REPLACE VIEW ours AS @        # write DROP TABLE
          REFRESH MATERIALIZED VIEW ours          # is a table
          DROP VIEW nothing                       # There is no view 'nothing'
          CREATE TABLE "../up" AS @               # none of /
          CREATE TABLE tufa.mine AS @             # no folder to save in
          CREATE TABLE link.mine AS @             # no folder to save in
          CREATE TABLE mine (id INTEGER)          # name AS SELECT
          CREATE VIEW mine AS SELECT nothing      # no column 'nothing'
          CREATE VIEW mine AS SELECT /*+ mode(fast) */ 1 # a view cannot have one
          COPY (@) TO 'notes.csv'                 # add (OVERWRITE)
          COPY (@) TO 'OURS.csv'                  # same name as
          COPY (@) TO 'seen.csv'                  # seen.view.sql
          COPY (@) TO 'parts/more.parquet'        # parts of one table
          CREATE TABLE parts.more AS @            # parts of one table
          CREATE TABLE "~$mine" AS @              # or ~$ first
          COPY (@) TO '../up.csv'                 # only in the source folders
          COPY (@) TO 'link/up.csv'               # only in the source folders
          COPY (@) TO '.hidden.csv'               # nothing hidden
          COPY (@) TO 'out.xlsx'                  # must end in .csv
          COPY (@ TO 'out.csv'                    # Syntax error
          """)
  void aRefusalCostsAndChangesNothing(String sql, String message) throws Exception {
    Files.createSymbolicLink(
        folder.resolve("link"), Files.createDirectory(root.resolve("outside")));
    run("COPY (SELECT 1) TO 'theirs.parquet'");
    run("CREATE TABLE ours AS SELECT 1");
    append("seen.view.sql", "-- Tufa view, format 1\nSELECT 1\n");
    Files.copy(
        folder.resolve("theirs.parquet"),
        Files.createDirectory(folder.resolve("parts")).resolve("part-0.parquet"));
    List<String> before = files();
    assertThatThrownBy(
            () -> run(sql.replace("@", "SELECT * FROM notes WHERE text MEANS 'is late'")))
        .hasMessageContaining(message);
    assertThat(asked).isEmpty();
    assertThat(files()).isEqualTo(before);
  }

  @Test
  void aFileHidesNoViewInSilence() throws Exception {
    run("CREATE VIEW v AS SELECT 1 AS id");
    append("v.csv", "id\n2\n");
    assertThatThrownBy(() -> run("SELECT * FROM v")).hasMessageContainingAll("v.csv", "v.view.sql");
    run("DROP VIEW v");
    assertThat(run("SELECT * FROM v")).containsExactly("2");
  }

  @Test
  void whatLiesInASecondFolderIsRefreshedAndDroppedThere() throws Exception {
    run("CREATE MATERIALIZED VIEW v AS SELECT id FROM notes WHERE text MEANS 'is late'");
    append("notes.csv", "3,late again 3\n");
    otherFolders.add(folder);
    folder = Files.createDirectory(root.resolve("first"));
    assertThat(run("REFRESH v")).containsExactly("2|main.v");
    assertThat(asked).containsExactly("late again 3");
    assertThat(folder).isEmptyDirectory();
    run("DROP MATERIALIZED VIEW v");
    assertThat(files()).containsExactly("notes.csv");
  }

  @Test
  void aLaterFormatIsRefused() throws Exception {
    append("v.view.sql", "-- Tufa view, format 2\nSELECT 1\n");
    assertThatThrownBy(() -> run("SELECT * FROM v")).hasMessageContaining("Upgrade Tufa");
  }

  @Test
  void aRowIsToldToNameItsFields() throws Exception {
    assertThatThrownBy(() -> run("SELECT ROW(1, 2)")).hasMessageContaining("needs names");
    run("CREATE VIEW v AS SELECT CAST(ROW(text, id) AS ROW(a VARCHAR, b INTEGER)) AS r FROM notes");
    assertThat(run("SELECT v.r.b FROM v")).containsExactly("1", "2");
  }

  @Test
  void twoTablesOfOneNameAreToldToTakeAliases() throws Exception {
    Files.createDirectory(folder.resolve("old"));
    run("CREATE TABLE old.notes AS SELECT 1 AS id");
    assertThatThrownBy(() -> run("SELECT * FROM main.notes JOIN old.notes USING (id)"))
        .hasMessageContaining("Give each an alias");
  }
}
