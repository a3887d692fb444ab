package dev.tufa.spark.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesOnSparkTest {
  private static final String PARQUET = "FORMAT parquet";
  private static final String PLAIN_TYPES =
      """
      true AS b, 1::TINYINT AS t, 2::SMALLINT AS s, 3 AS i, 4::BIGINT AS l, 0.1::FLOAT AS f,
      'nan'::DOUBLE AS d, 12.345 AS n, 'é''s' AS v, 'ab'::BLOB AS bytes, DATE '1000-02-03' AS day,
      TIMESTAMP '1500-03-30 02:30:00.123456' AS moment, TIMESTAMPTZ '2025-03-30 02:30:00+05' AS instant,
      [1, NULL] AS list, {'a b': 1, 'c': ['x']} AS struct, MAP {'k': 1} AS map, NULL::INTEGER AS nothing
      """;

  private BothEngines both;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException, SQLException {
    both = new BothEngines(folder);
  }

  @AfterEach
  void close() {
    both.close();
  }

  @Test
  void readsParquetWhereItLies() throws SQLException, IOException {
    both.write("odd [name]*.parquet", "SELECT uuid() AS unused, " + PLAIN_TYPES, PARQUET);

    both.assertSame(
        "SELECT b, t, s, i, l, f, d, n, v, bytes, day, moment, instant, list, struct, map, nothing FROM \"odd [name]*\"");
    assertThat(both.copies()).isEmpty();
  }

  @Test
  void carriesTypesThatSparkHasNot() throws SQLException {
    both.write(
        "all.parquet",
        "SELECT uuid() AS id, TIME '01:02:03.5' AS at, 18446744073709551615::UBIGINT AS u, INTERVAL '1 month 2 hours' AS gap, '{\"a\": 1}'::JSON AS j, "
            + PLAIN_TYPES,
        PARQUET);

    both.assertSame("SELECT * FROM \"all\"");
    both.assertSame("SELECT *, NULL AS bare FROM \"all\" WHERE v MEANS 'ends in s'");
    both.assertSame("SELECT SUM(l) FROM \"all\"");
  }

  @Test
  void filteringManyFilesKeepsTheirOrder() throws SQLException, IOException {
    // Spark reads the largest file first.
    both.write(
        "parts",
        "SELECT i, floor(sqrt(i))::INTEGER AS root, 'text ' || i % 3 AS text FROM range(50) AS t(i)",
        PARQUET + ", PARTITION_BY root");

    both.assertSame("SELECT * FROM parts WHERE i % 2 = 0");
    both.assertSame("SELECT i FROM parts LIMIT 5");
    both.assertSame("SELECT i, root FROM parts WHERE text MEANS 'has a 1'");
    assertThat(both.copies()).isEmpty();
  }

  @Test
  void copiesParquetThatSparkWouldReadOtherwise() throws SQLException, IOException {
    Files.createDirectories(both.data.resolve("nulls/key=NULL"));
    Files.createDirectories(both.data.resolve("nulls/key=a"));
    both.write("nulls/key=NULL/data_0.parquet", "SELECT 1 AS n", PARQUET);
    both.write("nulls/key=a/data_0.parquet", "SELECT 2 AS n", PARQUET);
    Files.createDirectory(both.data.resolve("mixed"));
    both.write("mixed/data_0.parquet", "SELECT 1 AS n", PARQUET);
    both.write("mixed/data_1.parquet", "SELECT 'two' AS n", PARQUET);
    both.write("nanos.parquet", "SELECT 1 AS n, now()::TIMESTAMP_NS AS at", PARQUET);
    both.write("_hidden.parquet", "SELECT 1 AS n", PARQUET);

    both.assertSame("SELECT n, key IS NULL FROM nulls");
    both.assertSame("SELECT n FROM nanos");
    both.assertSame("SELECT n FROM mixed");
    both.assertSame("SELECT n FROM _hidden");
    assertThatThrownBy(() -> both.onSpark("SELECT at FROM nanos"))
        .hasMessageContainingAll("TIMESTAMP_NS", "nanos.at");
  }

  @Test
  void readsWhatSparkWrote() throws SQLException {
    both.session
        .sql(
            "SELECT id, TIMESTAMP '2025-01-02 03:04:05' AS moment, array(id) AS list FROM range(0, 4, 1, 2)")
        .write()
        .parquet(both.data.resolve("written").toString());

    both.assertSame("SELECT * FROM written");
  }

  @Test
  void copiesAFileOnceForEachOfItsStates() throws SQLException, IOException {
    Path file = Files.writeString(both.data.resolve("notes.csv"), "n,text\n1,red\n");
    both.assertSame("SELECT n FROM notes");
    List<Path> copies = both.copies();
    both.assertSame("SELECT text FROM notes");
    assertThat(both.copies()).hasSize(1).isEqualTo(copies);

    Files.writeString(file, "n,text\n1,red\n2,blue\n");
    assertThat(both.onSpark("SELECT text FROM notes")).containsExactly("red", "blue");
    both.close();
    assertThat(both.copies()).isEmpty();
  }

  @Test
  void readsTheSessionsViewsAndDatabases() throws SQLException {
    both.session.sql(
        "CREATE TEMP VIEW paints AS VALUES (1, 'red'), (2, 'blue') AS t(n, `the name`)");
    both.session.sql("CREATE DATABASE shop");
    try {
      both.session.sql("CREATE TABLE shop.prices USING parquet AS SELECT 1 AS n, 2.50 AS price");

      assertThat(
              both.onSpark(
                  "SELECT \"the name\", price FROM paints JOIN shop.prices USING (n) WHERE \"the name\" MEANS 'is red'"))
          .containsExactly("red|2.50");
    } finally {
      both.session.sql("DROP DATABASE shop CASCADE");
    }
    assertThat(both.session.sql("SHOW TABLES").count()).isEqualTo(1);
  }

  @Test
  void aTemporaryViewTakesNoComment() {
    both.session.sql("CREATE TEMP VIEW paints AS SELECT 'red' AS name");

    assertThatThrownBy(() -> both.onSpark("COMMENT ON TABLE paints IS 'What we sell'"))
        .hasMessageContaining("takes no comments");
  }

  @Test
  void theSessionsTablesHoldTheInstantsThatTheApplicationSees(@TempDir Path folder)
      throws IOException, SQLException {
    // No system is in this zone.
    both.session.conf().set("spark.sql.session.timeZone", "+07:17");
    String file =
        Files.writeString(folder.resolve("times.csv"), "2025-01-02 03:04:05\n").toString();
    both.session.read().schema("t TIMESTAMP").csv(file).createOrReplaceTempView("loaded");
    both.session.sql("CREATE DATABASE zoned");
    try {
      both.session.sql(
          "CREATE TABLE zoned.listed (t TIMESTAMP) USING csv LOCATION '%s'".formatted(file));
      both.session.sql("CREATE TEMP VIEW named AS SELECT t FROM zoned.listed");
      both.session.sql(
          "CREATE TEMP VIEW parsed AS SELECT CAST('2025-01-02 03:04:05' AS TIMESTAMP) AS t");

      for (String table : List.of("loaded", "parsed", "named", "zoned.listed")) {
        long seen = both.session.table(table).first().getTimestamp(0).getTime();
        assertThat(both.onSpark("SELECT epoch_ms(t) FROM " + table))
            .as(table)
            .containsExactly(Long.toString(seen));
      }
    } finally {
      both.session.sql("DROP DATABASE zoned CASCADE");
    }
  }

  @Test
  void refusesAColumnOnlyIfItIsUsedAndBeforeAsking() throws SQLException {
    both.session.sql("CREATE TEMP VIEW odd AS SELECT 'red' AS text, parse_json('1') AS anything");

    assertThatThrownBy(() -> both.onSpark("SELECT * FROM odd WHERE text MEANS 'is red'"))
        .hasMessageContainingAll("VARIANT", "odd.anything");
    assertThat(both.llm.requests()).isZero();
    assertThat(both.onSpark("SELECT text FROM odd WHERE text MEANS 'is red'"))
        .containsExactly("red");
  }
}
