package dev.tufa.spark.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tufa.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatementsOnSparkTest {
  private BothEngines both;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException, SQLException {
    both = new BothEngines(folder);
    for (String file : List.of("tickets.csv", "catalogue.csv", "supplier.tsv")) {
      Files.copy(Path.of("../../examples/data", file), both.data.resolve(file));
    }
    both.session.sql("CREATE TEMP VIEW paints AS VALUES (1, 'red'), (2, 'blue') AS t(n, name)");
  }

  @AfterEach
  void close() {
    both.close();
  }

  @Test
  void explainsAsDuckDbDoes() throws SQLException {
    both.assertSame(
        "EXPLAIN SELECT channel, COUNT(*) FROM tickets WHERE body MEANS 'asks for a refund' AND id > 10 GROUP BY 1");
    both.assertSame(
        "EXPLAIN SELECT id, sku FROM catalogue JOIN supplier ON name MATCHES title WHERE price > 30");
    both.assertSame(
        "EXPLAIN SELECT CLASSIFY(subject INTO 'a', 'b'), SCORE(body BY 'urgency') FROM tickets WHERE id < 50");
  }

  @Test
  void listsNoValuesOfAViewThatMayGiveOthersOnTheNextScan() throws SQLException {
    both.session.sql("CREATE TEMP VIEW many AS SELECT name FROM paints, range(500)");
    both.onSpark("CREATE TABLE saved AS SELECT * FROM many");
    String query = "EXPLAIN SELECT * FROM %s WHERE name MEANS 'is red'";

    assertThat(both.onSpark(query.formatted("saved"))).anyMatch(line -> line.contains("a list"));
    assertThat(both.onSpark(query.formatted("many"))).noneMatch(line -> line.contains("a list"));
  }

  @Test
  void savesAndExportsRows() throws SQLException {
    both.onSpark("CREATE TABLE reds AS SELECT * FROM paints WHERE name MEANS 'is red'");
    both.onSpark(
        "COPY (SELECT * FROM paints ORDER BY n DESC) TO '%s'"
            .formatted(both.data.resolve("out.csv")));

    assertThat(both.onSpark("SELECT * FROM reds")).containsExactly("1|red");
    assertThat(both.data.resolve("out.csv")).hasContent("n,name\n2,blue\n1,red\n");
  }

  @Test
  void profilesFilesAndViews() throws SQLException, IOException {
    both.assertSame("SELECT * FROM tufa.columns WHERE table_name = 'catalogue'");
    assertThat(both.copies()).isEmpty();

    assertThat(both.onSpark("SELECT distinct_count FROM tufa.columns WHERE table_name = 'paints'"))
        .containsExactly("2", "2");
  }

  @Test
  void failsOnABadValueWithItsCodeAndLeavesNothing() throws IOException {
    assertThatExceptionOfType(SQLException.class)
        .isThrownBy(
            () ->
                both.onSpark("SELECT CAST(name AS INTEGER) FROM paints WHERE name MEANS 'is red'"))
        .withMessageContaining("'red'")
        .withMessageNotContaining("\n")
        .matches(error -> ErrorCode.DATA.sqlState().equals(error.getSQLState()));
    assertThat(both.copies()).isEmpty();
  }

  @Test
  void refusesAValueThatOnlyDuckDbReads() {
    assertThatExceptionOfType(SQLException.class)
        .isThrownBy(() -> both.onSpark("SELECT TRY_CAST(n || 'e2' AS INTEGER) FROM paints"))
        .withMessageContainingAll("e2' to INTEGER", "engine=duckdb")
        .matches(error -> ErrorCode.UNSUPPORTED.sqlState().equals(error.getSQLState()));
  }

  @Test
  void goesOnAfterACancel() throws SQLException {
    both.session.sql(
        "CREATE TEMP VIEW endless AS SELECT hash(id) AS n FROM range(1000000000000000)");
    try (Connection connection = both.connectToSpark();
        Statement statement = connection.createStatement()) {
      var onStart =
          new SparkListener() {
            @Override
            public void onTaskStart(SparkListenerTaskStart start) {
              assertThatCode(statement::cancel).doesNotThrowAnyException();
            }
          };
      both.session.sparkContext().addSparkListener(onStart);
      try {
        assertThatExceptionOfType(SQLException.class)
            .isThrownBy(() -> statement.executeQuery("SELECT max(n) FROM endless"))
            .matches(error -> ErrorCode.CANCELLED.sqlState().equals(error.getSQLState()));
      } finally {
        both.session.sparkContext().removeSparkListener(onStart);
      }
    }

    // The endless tasks had both cores.
    assertThat(both.onSpark("SELECT sum(n) FROM paints")).containsExactly("3");
  }

  @Test
  void refusesAFunctionBeforeAsking() {
    String reds = "(SELECT * FROM paints WHERE name MEANS 'is red' LIMIT 5) AS r";
    for (String query :
        List.of(
            "SELECT printf('%s!', name) FROM " + reds,
            "SELECT INFER('a colour' FROM printf('%s!', name)) FROM " + reds,
            "SELECT n FROM " + reds + " WHERE printf('%s!', name) MEANS 'is loud'",
            "SELECT r.n FROM " + reds + " JOIN paints p ON printf('%s!', r.name) MATCHES p.name",
            "SELECT CLASSIFY(name INTO (SELECT printf('%s!', name) FROM paints)) FROM " + reds)) {
      assertThatExceptionOfType(SQLException.class)
          .as(query)
          .isThrownBy(() -> both.onSpark(query))
          .withMessageContaining("printf");
      assertThat(both.llm.requests()).as(query).isZero();
    }
  }
}
