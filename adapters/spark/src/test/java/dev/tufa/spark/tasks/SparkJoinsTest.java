package dev.tufa.spark.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Strings;
import dev.tufa.core.Fingerprint;
import dev.tufa.jdbc.LoopbackLlm;
import dev.tufa.spark.LocalSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Semantic joins whose sides stay with Spark's executors. */
@Tag("slow")
final class SparkJoinsTest {
  private static final String MOST_HELD = "spark.tufa.driverTexts";
  private static final String SETTINGS = "seed=1;time_price=0;recall=0.8;rewrite=off;budget=none";
  private static final int ROWS = 1_200;
  private static final int TOPICS = 20;
  private static final String MATCH = "f.name MATCHES s.name";
  private static final String JOIN = "SELECT f.id, s.id FROM firms f JOIN shops s ON " + MATCH;

  @TempDir static Path folder;

  private LoopbackLlm llm;
  private Connection duckDb;
  private Connection spark;

  /** The rows in sorted order, and the closing line. */
  private record Result(List<String> rows, String line) {}

  /** A firm matches the shop that has its id. Each table has some rows that the other lacks. */
  @BeforeAll
  static void write() throws IOException {
    write("topics", 0, TOPICS, SparkJoinsTest::topic);
    // The server's label for a text is the one whose place is the text's length.
    write(
        "notes",
        0,
        3_000,
        id -> Strings.padEnd(topic(id) + " " + id + " ", 2 * TOPICS + id % TOPICS, '.'));
    write("firms", 0, ROWS, id -> id == 3 ? "" : word(id) + " ltd");
    write("shops", 20, ROWS, id -> "the " + word(id) + " shop");
  }

  @BeforeEach
  void connect() throws IOException, SQLException {
    llm = new LoopbackLlm();
    duckDb = llm.connectWithEmbedder(folder, SETTINGS);
    spark = llm.connectWithEmbedder(folder, SETTINGS, LocalSpark.engine());
    LocalSpark.session().conf().set(MOST_HELD, 1_000);
  }

  @AfterEach
  void close() throws SQLException {
    spark.close();
    duckDb.close();
    llm.close();
  }

  @AfterAll
  static void reset() {
    LocalSpark.session().conf().unset(MOST_HELD);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT f.id, s.id FROM f JOIN s ON f.town = s.town AND f.name MATCHES s.name",
        "SELECT f.id, s.id FROM f LEFT JOIN s ON f.name MATCHES s.name",
        "SELECT f.id, s.id FROM f FULL JOIN s ON f.name MATCHES s.name",
        "SELECT id FROM f WHERE EXISTS (SELECT 1 FROM s WHERE f.name MATCHES s.name)",
        "SELECT id FROM s WHERE NOT EXISTS (SELECT 1 FROM f WHERE f.town = s.town AND f.name MATCHES s.name)"
      })
  void exactModeGivesDuckDbsRows(String query) throws SQLException {
    LocalSpark.session().conf().set(MOST_HELD, 50);
    set("mode = 'exact'");
    String sql =
        "WITH f AS (SELECT * FROM firms WHERE id < 70), s AS (SELECT * FROM shops WHERE id < 90) "
            + query;

    assertThat(run(spark, sql).rows()).isNotEmpty().isEqualTo(run(duckDb, sql).rows());
  }

  @ParameterizedTest
  @CsvSource({"fast, '', not proved", "certified, AND f.town = s.town, proved with"})
  void aSearchKeepsItsPromiseAndARerunIsFree(String mode, String key, String promise)
      throws SQLException {
    set("mode = '" + mode + "'");
    String sql = JOIN + " " + key;
    assertThat(plan(spark, sql)).isEqualTo(plan(duckDb, sql));
    List<String> matches = run(duckDb, sql.replace(MATCH, "f.id = s.id")).rows();

    Result first = run(spark, sql);
    int requests = llm.requests();

    assertThat(first.rows()).isSubsetOf(matches).hasSizeGreaterThan(matches.size() * 9 / 10);
    assertThat(first.line()).contains(promise);
    assertThat(run(spark, sql).rows()).isEqualTo(first.rows());
    assertThat(llm.requests()).isEqualTo(requests);
    assertThat(promise(first)).isEqualTo(promise(run(duckDb, sql)));
  }

  @Test
  void manyListedPairsCostWhatTheyDoOnDuckDb() throws SQLException {
    set("mode = 'exact'");
    String sql = JOIN + " AND f.id BETWEEN s.id - 1 AND s.id";

    List<String> rows = run(duckDb, sql).rows();
    int requests = llm.requests();

    assertThat(run(spark, sql).rows()).isNotEmpty().isEqualTo(rows);
    assertThat(llm.requests()).isEqualTo(2 * requests);
  }

  @Test
  void aJoinToLabelsBecomesAClassification() throws SQLException {
    set("rewrite = 'all'");
    set("precision = 0.8");
    String sql = "SELECT n.id, t.id FROM notes n LEFT JOIN topics t ON ";
    List<String> matches = run(duckDb, sql + "n.id % " + TOPICS + " = t.id").rows();

    Result guessed = run(spark, sql + "n.name MATCHES t.name");

    assertThat(guessed.line()).contains("guessed the pairs from labels, and proved");
    assertThat(guessed.rows())
        .filteredOn(Set.copyOf(matches)::contains)
        .hasSizeGreaterThan(matches.size() * 8 / 10);
  }

  @Test
  void aGuessedPairThatIsDeniedIsLeftOut() throws SQLException {
    set("rewrite = 'all'");
    set("precision = 0.8");
    String note = run(duckDb, "SELECT name FROM notes WHERE id = 1").rows().get(0);
    try (Statement statement = spark.createStatement()) {
      statement.execute("TEACH '%s' MATCHES '%s' AS FALSE".formatted(note, topic(1)));
    }

    for (String sql :
        List.of(
            "SELECT n.id FROM notes n JOIN topics t ON n.name MATCHES t.name",
            "SELECT id FROM notes n WHERE EXISTS (SELECT 1 FROM topics t WHERE n.name MATCHES t.name)")) {
      Result guessed = run(spark, sql);
      assertThat(guessed.line()).as(sql).contains("guessed");
      assertThat(guessed.rows()).as(sql).contains("2", "21").doesNotContain("1");
    }
  }

  @Test
  void aJoinThatItsBudgetStoppedGoesOnWhereItWas() throws SQLException {
    set("mode = 'exact'");
    set("budget = 2000");
    assertThatThrownBy(() -> run(spark, JOIN)).hasMessageContaining("budget");
    assertThat(llm.requests()).isZero();

    set("mode = 'fast'");
    assertThatThrownBy(() -> run(spark, JOIN)).hasMessageContaining("budget");
    int stopped = llm.requests();
    // The server bills 110 tokens for each request.
    assertThat(110 * stopped).isBetween(1, 2_000);

    set("budget = 'none'");
    List<String> rows = run(spark, JOIN).rows();
    int resumed = llm.requests();
    try (Connection fresh =
        llm.connectWithEmbedder(folder, SETTINGS, "mode=fast", LocalSpark.engine())) {
      assertThat(run(fresh, JOIN).rows()).isEqualTo(rows);
    }
    assertThat(llm.requests() - resumed).isEqualTo(resumed);
  }

  private void set(String assignment) throws SQLException {
    for (Connection connection : List.of(duckDb, spark)) {
      try (Statement statement = connection.createStatement()) {
        statement.execute("SET " + assignment);
      }
    }
  }

  /** The steps and their likely rows. The prices rest on a sample of a side that is large. */
  private static List<String> plan(Connection connection, String sql) throws SQLException {
    return run(connection, "EXPLAIN " + sql).rows().stream()
        .map(row -> row.replaceFirst("(\\|[\\d,]*).*", "$1"))
        .toList();
  }

  private static String promise(Result result) {
    return result.line().substring(result.line().lastIndexOf('|'));
  }

  private static Result run(Connection connection, String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        var row = new StringJoiner("|");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
      String line = "";
      for (SQLWarning each = statement.getWarnings(); each != null; each = each.getNextWarning()) {
        line = each.getMessage();
      }
      return new Result(rows.stream().sorted().toList(), line);
    }
  }

  private static String topic(int id) {
    return "topic" + (char) ('a' + id % TOPICS);
  }

  private static String word(int id) {
    return Fingerprint.of(Integer.toString(id)).toString().substring(0, 10);
  }

  private static void write(String table, int firstId, int rows, IntFunction<String> name)
      throws IOException {
    List<String> lines = new ArrayList<>(List.of("id,town,name"));
    IntStream.range(firstId, firstId + rows)
        .forEach(id -> lines.add(id + "," + id % 3 + "," + name.apply(id)));
    Files.write(folder.resolve(table + ".csv"), lines);
  }
}
