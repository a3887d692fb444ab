package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.TufaException;
import java.io.IOException;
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
  void readsParquet() {
    try (Database writer = Database.open(List.of(folder))) {
      writer.execute(
          "COPY (SELECT 1.50 AS price, [1, 2] AS sizes, '00000000-0000-0000-0000-000000000001'::uuid AS key) TO '"
              + folder.resolve("t.parquet")
              + "'");
    }

    assertThat(rows("SELECT * FROM t"))
        .containsExactly("1.50|[1, 2]|00000000-0000-0000-0000-000000000001");
  }

  @Test
  void takesNoRowForACommentAndNoApostropheForAQuote() throws IOException {
    write("t.csv", "code,note\n007,'a\n#1,b'\n");

    assertThat(rows("SELECT * FROM t")).containsExactly("007|'a", "#1|b'");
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
  void readsNamedSources(@TempDir Path elsewhere) throws IOException {
    Path file = Files.writeString(elsewhere.resolve("far.csv"), "n\n1\n");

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

    write("twin.csv", "a\n1\n");
    write("twin.json", "[]");

    assertThat(rows("SELECT * FROM good")).containsExactly("1");
    assertThatThrownBy(() -> rows("SELECT * FROM empty"))
        .hasMessageContainingAll("empty.csv", "It is empty");
    assertThatThrownBy(() -> rows("SELECT * FROM broken"))
        .hasMessageContainingAll("Cannot read", "broken.parquet");
    assertThatThrownBy(() -> rows("SELECT * FROM ragged"))
        .hasMessageContainingAll("ragged.csv", "Line 3 has 3 fields");

    assertThatThrownBy(() -> rows("SELECT * FROM twin"))
        .hasMessageContainingAll("twin.csv or", "Rename a file");
  }

  @Test
  void refusesASourceThatIsNotThere() throws IOException {
    write("tickets.csv", "a\n1\n");

    assertThatThrownBy(() -> new Tufa(folder.resolve("tikets.csv")))
        .hasMessageContaining("Did you mean 'tickets.csv'?");
    assertThatThrownBy(() -> new Tufa(List.of(new Source("db", "ftp://db/x?password=secret"))))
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

  @Test
  void readsAPartitionedFolderAsOneTable() throws IOException {
    Path above = Files.createDirectory(folder.resolve("run=7"));
    Path sales = above.resolve("sales");
    try (Database writer = Database.open(List.of(folder))) {
      writer.execute(
          "COPY (FROM (VALUES (1, 2024, '01234', 'a/b'), (2, 2025, '99999', NULL)) t(id, year, zip, shop)) TO '%s' (FORMAT parquet, PARTITION_BY (year, zip, shop))"
              .formatted(sales));
      Files.createDirectory(above.resolve("spark.parquet"));
      writer.execute("COPY (SELECT 1 a) TO '%s/spark.parquet/x.parquet'".formatted(above));
      writer.execute("COPY (SELECT 'new' b, 2 a) TO '%s/spark.parquet/y.parquet'".formatted(above));
    }
    Files.createFile(sales.resolve("_SUCCESS"));

    for (Path source : List.of(above, sales)) {
      try (var tufa = new Tufa(source)) {
        assertThat(tufa.rows("SELECT id, year, zip, shop FROM sales ORDER BY year + 1"))
            .containsExactly("1|2024|01234|a/b", "2|2025|99999|null");
      }
    }
    assertThat(rows("SELECT * FROM \"run=7\".spark")).containsExactly("1|null", "2|new");
  }

  @Test
  void followsNoLinkOutOfTheSources(@TempDir Path elsewhere) throws IOException {
    Path far = Files.writeString(elsewhere.resolve("far.csv"), "Title\n\nn,m,o\n1,2,3\n");
    try (Database writer = Database.open(List.of(elsewhere))) {
      writer.execute("COPY (SELECT 1 a) TO '%s/data_0.parquet'".formatted(elsewhere));
    }
    write("near.csv", "n\n2\n");
    Files.createSymbolicLink(folder.resolve("alias.csv"), folder.resolve("near.csv"));
    Files.createSymbolicLink(folder.resolve("early.csv"), far);
    Files.createSymbolicLink(folder.resolve("away"), elsewhere);
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("parts")).resolve("k=1"), elsewhere);
    Files.delete(far);
    try (var tufa = new Tufa(folder)) {
      assertThatThrownBy(() -> tufa.rows("SELECT * FROM parts"))
          .hasMessageContaining("Cannot read");
      Files.writeString(far, "Title\n\nn,m,o\n1,2,3\n");
      Files.createSymbolicLink(folder.resolve("late.csv"), far);

      assertThat(tufa.rows("SELECT * FROM alias")).containsExactly("2");
      for (String link : List.of("early", "late")) {
        assertThatThrownBy(() -> tufa.rows("SELECT * FROM " + link))
            .hasMessageContaining("leads out of the sources");
      }
      for (String table :
          List.of("away.far", "read_csv('%s')", "TABLE(read_text('%s'))", "\"%s\"")) {
        assertThatThrownBy(() -> tufa.rows("SELECT * FROM " + table.replace("%s", far.toString())))
            .isInstanceOf(TufaException.class);
      }
    }
    try (var tufa =
        new Tufa(
            List.of(new Source(null, folder.toString()), new Source("other", far.toString())))) {
      assertThat(tufa.rows("SELECT n FROM early")).containsExactly("1");
    }
  }
}
