package dev.tufa.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.ScriptedLlm;
import dev.tufa.Tufa;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TufaSparkTest {
  private final SparkSession spark = LocalSpark.session().newSession();
  private final AtomicInteger asked = new AtomicInteger();
  private final Tufa.Builder builder =
      Tufa.builder()
          .llm(
              new ScriptedLlm()
                  .means(
                      "asks for a refund",
                      text -> asked.incrementAndGet() > 0 && text.contains("refund")));

  @BeforeEach
  void makeView() {
    spark
        .range(6)
        .selectExpr("id", "IF(id % 2 = 0, 'a refund please', 'thanks') AS body")
        .createOrReplaceTempView("tickets");
  }

  @Test
  void theRowsOutlastTheirViewAndTufaAndArePaidForOnce() throws SQLException {
    TufaSpark.Result result;
    try (TufaSpark tufa = TufaSpark.on(spark, builder)) {
      result =
          tufa.run(
              tufa.query(
                  "SELECT id AS \"Ticket no.\" FROM tickets WHERE body MEANS ? ORDER BY id DESC",
                  "asks for a refund"));
    }
    spark.catalog().dropTempView("tickets");
    Dataset<Row> rows = result.rows();
    assertThat(rows.sparkSession()).isSameAs(spark);
    assertThat(rows.columns()).containsExactly("Ticket no.");
    assertThat(rows.as(Encoders.LONG()).collectAsList()).containsExactly(4L, 2L, 0L);
    assertThat(rows.count()).isEqualTo(3);
    assertThat(result.cost().judgments()).isEqualTo(2);
    assertThat(asked).hasValue(2);
  }

  @Test
  void plansSettingsAndEmptyResultsAreDatasetsToo() throws SQLException {
    try (TufaSpark tufa = TufaSpark.on(spark, builder)) {
      assertThat(
              tufa.sql("EXPLAIN SELECT id FROM tickets WHERE body MEANS 'is angry'")
                  .first()
                  .getString(0))
          .isNotBlank();
      assertThat(
              tufa.sql("SELECT value FROM tufa.settings WHERE name = 'engine'")
                  .first()
                  .getString(0))
          .isEqualTo("local[2]");
      Dataset<Row> none = tufa.sql("SELECT id, body FROM tickets WHERE id < 0");
      assertThat(none.schema().simpleString()).isEqualTo("struct<id:bigint,body:string>");
      assertThat(none.isEmpty()).isTrue();
      assertThatThrownBy(() -> tufa.sql("SELECT nothing FROM tickets"))
          .isInstanceOf(SQLException.class)
          .hasMessageContaining("nothing");
    }
  }

  @Test
  void theSettingEngineShowsSparksCatalogOnlyIfAsked() throws SQLException {
    SparkSession found = SparkSession.builder().getOrCreate();
    found.sql("CREATE DATABASE payroll");
    try (Tufa tufa = builder.set("engine", "local[2]").build()) {
      found.sql("CREATE VIEW payroll.wages AS SELECT 7 AS wage");
      found.sql("CREATE TEMP VIEW bonuses AS SELECT 1 AS wage");
      for (String table : List.of("payroll.wages", "bonuses")) {
        assertThatThrownBy(() -> tufa.query("SELECT wage FROM " + table).list(Integer.class))
            .hasMessageContaining("There is no table");
      }
      found.conf().set("spark.tufa.catalog", true);
      assertThat(tufa.query("SELECT wage FROM payroll.wages").list(Integer.class).rows())
          .containsExactly(7);
      found.conf().set("spark.tufa.catalog", "yes");
      assertThatThrownBy(() -> tufa.query("SELECT wage FROM bonuses").list(Integer.class))
          .hasMessageContaining("spark.tufa.catalog is 'yes'");
    } finally {
      found.conf().unset("spark.tufa.catalog");
      found.catalog().dropTempView("bonuses");
      found.sql("DROP DATABASE payroll CASCADE");
    }
  }

  @Test
  void theSettingEngineFindsTheRunningSpark() throws SQLException {
    try (Tufa tufa = builder.set("engine", "local[2]").build()) {
      assertThat(tufa.query("SELECT 1 + 1").list(Integer.class).rows()).containsExactly(2);
    }
    assertThat(spark.sparkContext().isStopped()).isFalse();
    assertThatThrownBy(builder.set("engine", "local[3]")::build)
        .hasMessageContaining("already runs on local[2]");
  }
}
