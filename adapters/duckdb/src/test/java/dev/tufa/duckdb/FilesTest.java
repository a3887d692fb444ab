package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files as tables. */
class FilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      t.csv    # id,name/1,Zoë/2,"a, ""b\"\""/
      t.csv    # id;name/1;Zoë/2;"a, ""b\"\""
      t.tsv    # id\tname/1\tZoë/2\ta, "b"/
      t.json   # [{"id": 1, "name": "Zoë"}, {"id": 2, "name": "a, \\"b\\""}]
      t.jsonl  # {"id": 1, "name": "Zoë"}/{"id": 2, "name": "a, \\"b\\""}/
      T.NDJSON # {"id": 1, "name": "Zoë"}/{"name": "a, \\"b\\"", "id": 2}
      """)
  void readsEachFormat(String name, String content) throws IOException {
    write(name, content.replace('/', '\n'));

    assertThat(rows("SELECT id + 1, name FROM t")).containsExactly("2|Zoë", "3|a, \"b\"");
  }

  @Test
  void readsParquet(@TempDir Path scratch) {
    try (Database writer = Database.open(List.of(folder), scratch)) {
      writer.execute(
          "COPY (SELECT 1.50 AS price, [1, 2] AS sizes, '00000000-0000-0000-0000-000000000001'::uuid AS key) TO '"
              + folder.resolve("t.parquet")
              + "'");
    }

    assertThat(rows("SELECT * FROM t"))
        .containsExactly("1.50|[1, 2]|00000000-0000-0000-0000-000000000001");
  }

  @Test
  void dropsNoRowAndGuessesNoDate() throws IOException {
    write(
        "t.csv",
        "code,day,at,note\n007,01/02/2025,01/02/2025 10:00:00,'a\n#1,03/04/2025,03/04/2025 10:00:00,b'\n");

    assertThat(rows("SELECT * FROM t"))
        .containsExactly(
            "007|01/02/2025|01/02/2025 10:00:00|'a", "#1|03/04/2025|03/04/2025 10:00:00|b'");
  }

  @Test
  void takesAnOddValueFarDown() throws IOException {
    write("t.csv", "n\n" + "1\n".repeat(50_000) + "n/a\n");

    assertThat(rows("SELECT COUNT(*), MAX(n) FROM t")).containsExactly("50001|n/a");
  }

  @Test
  void takesNamesAsTheyAre() throws IOException {
    write("year=2025/it's [a]*.csv", "\"a \"\"b\"\" 'c'\"\n1\n");
    write("year=2025/it's a.csv", "other\n2\n");

    assertThat(rows("SELECT *, \"a \"\"b\"\" 'c'\" FROM \"year=2025\".\"it's [a]*\""))
        .containsExactly("1|1");
  }

  @Test
  void followsLinksAndNamedSources(@TempDir Path elsewhere) throws IOException {
    Path file = Files.writeString(elsewhere.resolve("far.csv"), "n\n1\n");
    Files.createSymbolicLink(folder.resolve("linked.csv"), file);
    assertThat(rows("SELECT * FROM linked")).containsExactly("1");

    try (var tufa =
        new Tufa(
            List.of(
                new Source("near", file.toString()), new Source("shop", Tufa.SHOP.toString())))) {
      assertThat(tufa.rows("SELECT name FROM near JOIN shop.fruit ON n = id"))
          .containsExactly("apple");
    }
  }

  @Test
  void seesFilesChangeBetweenStatements() throws IOException {
    write("t.csv", "a\n1\n");
    try (var tufa = new Tufa(folder)) {
      assertThat(tufa.rows("SELECT * FROM t")).containsExactly("1");
      write("t.csv", "a,b\nx,2\n");
      write("u.csv", "c\n3\n");

      assertThat(tufa.rows("SELECT * FROM t, u")).containsExactly("x|2|3");
    }
  }

  @Test
  void blamesOnlyTheBadFile() throws IOException {
    write("good.csv", "a\n1\n");
    write("empty.csv", "");
    write("broken.parquet", "not parquet at all");
    write("ragged.csv", "a,b\n1,2\n3,4,5\n6,7\n");
    write("mixed.csv", "a,b\r\n1,2\n3,4\r\n");
    Files.write(folder.resolve("latin.csv"), "a\ncafé\n".getBytes(StandardCharsets.ISO_8859_1));
    write("twin.csv", "a\n1\n");
    write("twin.json", "[]");

    assertThat(rows("SELECT * FROM good")).containsExactly("1");
    assertThatThrownBy(() -> rows("SELECT * FROM empty"))
        .hasMessageContainingAll("empty.csv", "It is empty");
    assertThatThrownBy(() -> rows("SELECT * FROM broken"))
        .hasMessageContainingAll("Cannot read", "broken.parquet");
    assertThatThrownBy(() -> rows("SELECT * FROM ragged"))
        .hasMessageContainingAll("ragged.csv", "Line: 3");
    assertThatThrownBy(() -> rows("SELECT * FROM mixed"))
        .hasMessageEndingWith("all lines end in the same way.");
    assertThatThrownBy(() -> rows("SELECT * FROM latin"))
        .hasMessageEndingWith("Save the file as UTF-8.");
    assertThatThrownBy(() -> rows("SELECT * FROM twin"))
        .hasMessageContainingAll("twin.csv or", "Rename a file");
  }

  @Test
  void refusesASourceThatIsNotThere() throws IOException {
    write("tickets.csv", "a\n1\n");

    assertThatThrownBy(() -> new Tufa(folder.resolve("tikets.csv")))
        .hasMessageContaining("Did you mean 'tickets.csv'?");
    assertThatThrownBy(
            () -> new Tufa(List.of(new Source("db", "jdbc:postgresql://db/x?password=secret"))))
        .hasMessageNotContaining("secret");
  }

  private void write(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), content);
  }

  private List<String> rows(String sql) {
    try (var tufa = new Tufa(folder)) {
      return tufa.rows(sql);
    }
  }
}
