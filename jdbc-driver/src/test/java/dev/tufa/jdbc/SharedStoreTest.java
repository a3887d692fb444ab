package dev.tufa.jdbc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the users of one store share, and what they do not. */
@Timeout(60)
class SharedStoreTest {
  @TempDir Path data;
  @TempDir Path scratch;
  private LoopbackLlm llm;

  @BeforeEach
  void start() throws IOException {
    Files.writeString(data.resolve("notes.csv"), "id,body\n1,a refund\n2,unanswerable gossip\n");
    llm = new LoopbackLlm();
  }

  @AfterEach
  void stop() {
    llm.close();
  }

  private static List<String> rows(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        var line = new StringJoiner("|");
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          line.add(rows.getString(i));
        }
        lines.add(line.toString());
      }
      return lines;
    }
  }

  private static String asking(String word) {
    return "SELECT id FROM notes WHERE id = 1 AND body MEANS '" + word + "'";
  }

  /** Each request takes 110 tokens, and is expected to take more. */
  @ParameterizedTest
  @CsvSource({"daily_budget=2000, tokens, 2000", "daily_budget=$0.002, dollars, 0.002"})
  void theDailyBudgetStopsEveryConnection(String setting, String unit, double limit)
      throws SQLException {
    try (Connection unlimited = llm.connect(data, scratch);
        Connection one = llm.connect(data, scratch, setting);
        Connection other = llm.connect(data, scratch, setting, "budget=none")) {
      rows(unlimited, asking("refund"));
      assertThatThrownBy(
              () -> {
                for (int i = 0; i < 30; i++) {
                  rows(i % 2 == 0 ? one : other, asking("word" + i));
                }
              })
          .hasFieldOrPropertyWithValue("SQLState", ErrorCode.BUDGET_EXCEEDED.sqlState())
          .hasMessageContainingAll("the daily_budget of", "left today", "00:00 UTC");
      assertThat(Double.parseDouble(rows(one, "SELECT SUM(" + unit + ") FROM tufa.queries").get(0)))
          .isBetween(limit / 2, limit);
      int requests = llm.requests();
      assertThatThrownBy(() -> rows(other, asking("more") + " OR body MEANS 'this'"))
          .hasMessageContaining("daily_budget");
      assertThat(rows(other, asking("refund"))).containsExactly("1");
      assertThat(llm.requests()).isEqualTo(requests);
    }
  }

  @Test
  void noStatementsTextCanSpoilTheHistory() throws SQLException {
    try (Connection connection = llm.connect(data, scratch)) {
      assertThat(
              rows(
                  connection,
                  "SELECT length('" + "\0''".repeat(1_200) + "😀".repeat(500) + "') AS n"))
          .containsExactly("2900");
      assertThat(rows(connection, "SELECT LEFT(sql, 13), RIGHT(sql, 3) FROM tufa.queries"))
          .containsExactly("SELECT length|...");
    }
  }

  @Test
  void aDailyBudgetNeedsAStore() {
    assertThatThrownBy(() -> llm.connect(data, scratch, "daily_budget=5", "store=none"))
        .hasMessageContaining("needs a store");
  }

  @Test
  void othersSeeCostsAndHashesButNoWords() throws Exception {
    try (Connection one = llm.connect(data, scratch);
        Connection other = llm.connect(data, scratch)) {
      assertThatThrownBy(
              () ->
                  rows(
                      one,
                      "SELECT id /* gossip */ FROM notes WHERE body MEANS 'is gossip' LIMIT 7"))
          .hasMessageContaining("max_failures");
      assertThat(
              rows(
                  other,
                  "SELECT this_connection, sql, error, unanswered, tokens FROM tufa.queries"))
          .containsExactly(
              "false|SELECT id FROM notes WHERE body MEANS ? LIMIT ?|too many failures (SQLState 38005)|1|"
                  + 110 * llm.requests());
      String failures =
          "SELECT n.id, f.text, f.instruction FROM tufa.failures f JOIN notes n ON sha256(n.body) = f.text_sha256";
      assertThat(rows(other, failures)).containsExactly("2|null|null");
      assertThat(rows(one, failures)).containsExactly("2|unanswerable gossip|is gossip");
    }
    assertThat(new String(Files.readAllBytes(scratch.resolve("store/answers.sqlite")), ISO_8859_1))
        .contains("FROM notes")
        .doesNotContain("gossip");
  }

  @Test
  void classicalStatementsLeaveTheStoreAloneAndKeysAreNotListed() throws SQLException {
    try (Connection connection = llm.connect(data, scratch, "llm_key=hunter2")) {
      for (String sql : List.of("SELECT /*+ LLM_KEY(hunter2) */ 1", "SET llm_key = hunter2")) {
        assertThatThrownBy(() -> rows(connection, sql)).hasMessageNotContaining("hunter2");
      }
      assertThat(rows(connection, "SELECT * FROM tufa.settings"))
          .isNotEmpty()
          .noneMatch(row -> row.contains("hunter2") || row.contains("127.0.0.1"));
      assertThat(scratch.resolve("store")).doesNotExist();
      assertThat(rows(connection, "SELECT * FROM tufa.queries"))
          .hasSize(3)
          .noneMatch(row -> row.contains("hunter2"));
    }
  }
}
