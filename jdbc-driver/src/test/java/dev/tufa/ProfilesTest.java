package dev.tufa;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.util.Util;
import org.junit.jupiter.api.Test;

class ProfilesTest extends CatalogFixture {
  private static final String SIZE =
      "SELECT row_count, profiled_from, profiled_rows FROM tufa.tables";

  @SuppressWarnings("ArrayRecordComponent") // That is how a record has a BLOB.
  record Item(int id, byte[] bytes) {}

  /** Changes a file behind Tufa's back, which shows whether it is read again. */
  private static void forge(Path file, UnaryOperator<String> change) throws IOException {
    FileTime time = Files.getLastModifiedTime(file);
    Files.writeString(file, change.apply(Files.readString(file)));
    Files.setLastModifiedTime(file, time);
  }

  @Test
  void aProfileHasEachColumnsFigures() throws Exception {
    write(
        "t.jsonl",
        """
        {"n": 9, "a \\"b": "x", "day": "2025-01-02", "tags": ["p"], "none": null, "long": "%s"}
        {"n": 10, "a \\"b": "x", "day": "2024-12-31", "tags": ["p"]}
        {"n": 10, "a \\"b": "it's"}
        {"n": 10}
        """
            .formatted("😀".repeat(150)));
    String cut = "😀".repeat(100) + "…";
    assertThat(
            run(
                "SELECT column_name, null_count, distinct_count, min_value, max_value, common_values[1], common_counts[1], len(samples), profiled_from FROM tufa.columns"))
        .containsExactly(
            "n|0|2|9|10|10|3|2|all rows",
            "a \"b|1|2|it's|x|x|2|2|all rows",
            "day|2|2|2024-12-31|2025-01-02|null|null|2|all rows",
            "tags|2|1|null|null|[p]|2|1|all rows",
            "none|4|0|null|null|null|null|0|all rows",
            "long|3|1|%s|%1$s|null|null|1|all rows".formatted(cut));
  }

  @Test
  void aProfileIsKeptUntilItsFileChanges() throws Exception {
    Path file = write("t.csv", "n\n111\n");
    String ask = "SELECT table_name, max_value FROM tufa.columns";
    assertThat(run("CREATE VIEW v AS SELECT n + 1 AS m FROM t", ask))
        .containsExactly("t|111", "v|112");
    forge(file, text -> text.replace('1', '2'));
    assertThat(run(ask)).containsExactly("t|111", "v|112");
    write("t.csv", "n\n3333\n");
    assertThat(run(ask)).containsExactly("t|3333", "v|3334");
    assertThat(run("CREATE OR REPLACE VIEW v AS SELECT n + 2 AS m FROM t", ask)).contains("v|3335");
  }

  @Test
  void aLargeFileIsCountedAndSampledThroughout() throws Exception {
    write("t.csv", "late", 300_000, row -> row > 200_000 ? "1" : "0");
    List<String> found =
        run(
            "SELECT row_count, profiled_from FROM tufa.tables",
            "SELECT ROUND(profiled_rows, -4), ROUND(common_counts[2] / profiled_rows, 1) FROM tufa.columns");
    assertThat(found).containsExactly("300000|random rows", "200000|0.3");
  }

  @Test
  void onlyWhatIsAskedAboutIsReadAndOnlySoFar() throws Exception {
    var read = new AtomicInteger();
    Iterable<Item> endless =
        () -> Stream.generate(() -> new Item(read.incrementAndGet(), new byte[1])).iterator();
    write("t.csv", "n\n1\n");
    Tufa.Builder builder = builder().source(data()).table("items", Item.class, endless);
    assertThat(
            run(
                builder,
                SIZE + " WHERE table_name IN ('t', 'u')",
                "SELECT COUNT(*) FROM tufa.columns"))
        .containsExactly("1|all rows|1", "3");
    assertThat(read).hasValue(0);
    assertThat(
            run(
                builder,
                SIZE + " WHERE table_name = 'items'",
                "SELECT null_count FROM tufa.columns WHERE table_name = 'items'"))
        .containsExactly("null|first rows|100000", "0", "null");
    assertThat(read).hasValue(100_001);
    assertThat(
            run(
                builder,
                "CREATE VIEW v AS SELECT SUM(id) FROM items",
                "SELECT error FROM tufa.tables WHERE table_name = 'v'"))
        .singleElement()
        .asString()
        .contains("reads over 100,000 rows of items");
  }

  @Test
  void aViewWithSemanticCallsOrOnTheCatalogIsNotRun() throws Exception {
    write("t.csv", "text\nlate\nearly\n");
    run(
        "CREATE VIEW late AS SELECT * FROM t WHERE text MEANS 'is late'",
        "CREATE VIEW outside AS SELECT COUNT(*) FROM late",
        "CREATE VIEW own AS SELECT * FROM tufa.columns");
    assertThat(
            run(
                "SELECT table_name, row_count, regexp_extract(error, 'semantic calls|own tables') FROM tufa.tables ORDER BY 1"))
        .containsExactly(
            "late|null|semantic calls",
            "outside|null|semantic calls",
            "own|null|own tables",
            "t|2|null");
    assertThat(run("SELECT * FROM tufa.joins")).isEmpty();
    assertThat(shown).isEmpty();
  }

  @Test
  void explainCountsNothingThatAProfileSays() throws Exception {
    Path file = write("t.csv", "word", 77, row -> row % 11 + "w");
    String[] plans = {
      "EXPLAIN SELECT * FROM t", "EXPLAIN SELECT word, SUMMARIZE(word) FROM t GROUP BY word"
    };
    run(SIZE);
    List<String> profiled = run(plans[0]);
    String groups = Util.last(run(plans[1]));
    assertThat(Util.last(profiled)).contains("|77|");
    assertThat(groups).contains("|11|");

    forge(file, text -> "word\n" + "x".repeat(text.length() - 6) + "\n");
    assertThat(run(plans[0])).isEqualTo(profiled);
    assertThat(Util.last(run(plans[1]))).contains("|11|");

    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    assertThat(Util.last(run(plans[0]))).contains("|1|");
  }

  @Test
  void imagesAreCountedButTheirTicketsAreNotKept() throws Exception {
    write("photos/a.gif", "GIF89a one");
    write("photos/b.gif", "GIF89a two");
    assertThat(
            run(
                "SELECT distinct_count, len(samples), min_value FROM tufa.columns WHERE table_name = 'photos' AND column_name = 'image'"))
        .containsExactly("2|0|null");
  }
}
