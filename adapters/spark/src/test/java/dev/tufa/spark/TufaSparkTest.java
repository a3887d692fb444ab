package dev.tufa.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.tufa.Progress;
import dev.tufa.Query;
import dev.tufa.ScriptedLlm;
import dev.tufa.Tufa;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  /** Finds numbers in texts, and proposes SQL that does the same. */
  private static final class Rewriting implements ChatModel {
    private final ScriptedLlm numbers =
        new ScriptedLlm().infer("the number", text -> text.replaceAll("\\D", ""));

    @Override
    public ChatResponse doChat(ChatRequest request) {
      return Iterables.getLast(request.messages()).toString().contains("\"task\":\"rewrite\"")
          ? ChatResponse.builder()
              .aiMessage(
                  AiMessage.from(
                      "{\"answers\":[{\"id\":1,\"value\":\"regexp_extract(x, '[0-9]+')\"}]}"))
              .build()
          : numbers.doChat(request);
    }
  }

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

  @ParameterizedTest
  @CsvSource({
    "Pacific/Auckland, 2024-02-01 09:00",
    "Asia/Kolkata, 2024-02-01 01:30",
    "-08:00, 2024-01-31 12:00",
    "Z, 2024-01-31 20:00",
    "GMT+2, 2024-01-31 22:00",
    "PST, 2024-01-31 12:00"
  })
  void anInstantHasTheDateAndHourOfTheSessionsZone(String zone, String expected)
      throws SQLException {
    spark.conf().set("spark.sql.session.timeZone", zone);
    spark.sql("CREATE TEMP VIEW visits AS SELECT TIMESTAMP '2024-01-31 20:00:00Z' AS came");
    try (TufaSpark tufa = TufaSpark.on(spark, builder)) {
      assertThat(
              tufa.sql(
                      "SELECT strftime(CAST(came AS TIMESTAMP), '%Y-%m-%d %H:%M') FROM visits WHERE came = CAST('"
                          + expected
                          + "' AS TIMESTAMPTZ)")
                  .first()
                  .getString(0))
          .isEqualTo(expected);
    }
  }

  @Test
  void refusesAnOffsetThatNamesNoZone() {
    spark.conf().set("spark.sql.session.timeZone", "+05:30");
    assertThatThrownBy(() -> TufaSpark.on(spark, builder))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining("to a region");
  }

  @Test
  void paysForNoSampleThatWasPaidForOnDuckDb(@TempDir Path folder)
      throws IOException, SQLException {
    Path orders =
        Files.write(
            folder.resolve("orders.csv"),
            Stream.concat(
                    Stream.of("body"),
                    IntStream.range(0, 1500).mapToObj(i -> "Please send order " + i))
                .toList());
    Tufa.Builder storing =
        Tufa.builder()
            .llm(new Rewriting())
            .source(orders)
            .set("store", folder.resolve("store").toString())
            .set("small", "none");
    String query = "SELECT max(INFER('the number' FROM body)) FROM orders";
    try (Tufa tufa = storing.build()) {
      assertThat(tufa.query(query).list(String.class).cost().judgments())
          .as("a rewrite and its audit")
          .isBetween(2L, 750L);
    }

    try (TufaSpark tufa = TufaSpark.on(spark, storing)) {
      assertThat(tufa.run(tufa.query(query)).cost().judgments()).isZero();
    }
  }

  @Test
  @Timeout(120)
  void reportsItsTasks() throws SQLException {
    spark.sql(
        "CREATE TEMP VIEW endless AS SELECT hash(id) AS n FROM range(0, 1000000000000000, 1, 3)");
    try (TufaSpark tufa = TufaSpark.on(spark, builder)) {
      var heard = new AtomicReference<Progress>();
      Query query = tufa.query("SELECT max(n) FROM endless");
      query.onProgress(
          step -> {
            if (step.total() == 3) {
              heard.set(step);
              query.cancel();
            }
          });
      assertThatThrownBy(() -> tufa.run(query)).hasMessageContaining("cancelled");
      assertThat(heard).hasValue(new Progress("Running on Spark", 0, 3, "tasks"));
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
