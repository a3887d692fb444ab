package dev.tufa.spark.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.jdbc.LoopbackLlm;
import dev.tufa.spark.LocalSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stages whose texts stay with Spark's executors give DuckDB's rows. */
@Tag("slow")
final class SparkStagesTest {
  private static final String MOST_HELD = "spark.tufa.driverTexts";

  @TempDir static Path folder;
  private static LoopbackLlm llm;
  private static Connection duckDb;
  private static Connection spark;

  @BeforeAll
  static void connect() throws IOException, SQLException {
    List<String> wishes = List.of("Please refund order", "Where is parcel", "I forgot password");
    Path file =
        Files.write(
            folder.resolve("t.csv"),
            Stream.concat(
                    Stream.of("id,body", "900,", "901,unanswerable"),
                    IntStream.range(0, 600)
                        .mapToObj(id -> id + "," + wishes.get(id % 3) + " " + id % 450))
                .toList());
    LocalSpark.session().conf().set(MOST_HELD, 50);
    llm = new LoopbackLlm();
    duckDb = llm.connectWithEmbedder(file, "mode=exact", "seed=1", "time_price=0");
    spark =
        llm.connectWithEmbedder(file, "mode=exact", "seed=1", "time_price=0", LocalSpark.engine());
  }

  @AfterAll
  static void close() throws SQLException {
    LocalSpark.session().conf().unset(MOST_HELD);
    spark.close();
    duckDb.close();
    llm.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, INFER('the number' FROM body AS INTEGER), SCORE(body BY 'length') FROM t ORDER BY 1",
        "SELECT id, CLUSTER(body INTO 3) FROM t ORDER BY 1",
        "SELECT id, WHY(body MEANS 'refund') FROM t WHERE id < 100 OR id > 600 ORDER BY 1",
        "SELECT id, SIMILARITY(body, 'money back') > 0.25 FROM t WHERE id % 3 <> 1 AND id < 120 ORDER BY 1",
        """
    SELECT a.id, a.refund, b.refund
    FROM (SELECT id, body MEANS 'refund' AS refund FROM t WHERE id % 2 = 1) a
    FULL JOIN (SELECT id, body MEANS 'refund' AS refund FROM t WHERE id > 200) b USING (id)
    ORDER BY 1, b.id"""
      })
  void givesDuckDbsRows(String sql) throws SQLException {
    assertThat(rows(spark, sql)).isNotEmpty().isEqualTo(rows(duckDb, sql));
  }

  @Test
  void tasksSearchForTheBestScores() throws SQLException {
    String sql = "SELECT SCORE(body BY 'size') AS size FROM t ORDER BY size DESC LIMIT 5";

    assertThat(rows(spark, sql.replace("SELECT", "SELECT /*+ mode(fast) */")))
        .isEqualTo(rows(duckDb, sql));
  }

  private static List<List<Object>> rows(Connection connection, String sql) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getObject(column));
        }
        rows.add(row);
      }
    }
    return rows;
  }
}
