package dev.tufa.jdbc.server;

import static dev.tufa.jdbc.server.Served.QUERY;
import static dev.tufa.jdbc.server.Served.assertFails;
import static dev.tufa.jdbc.server.Served.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.jdbc.server.client.Limits;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a client that was let in still cannot do. */
@Timeout(60)
class ConfinementTest {
  private static final String TEACH = "TEACH body MEANS 'asks for a refund' AS TRUE FROM notes";
  private static final String FORGET = "FORGET body MEANS 'asks for a refund'";

  @TempDir Path scratch;

  @Test
  void writesOnlyWhereTheServerAllowsIt() throws Exception {
    try (var served = new Served(scratch);
        Connection connection = served.connect("")) {
      assertFails("25006", "--writable", () -> column(connection, TEACH));
      assertFails("25006", "--writable", () -> column(connection, FORGET));
      assertFails("25006", "--writable", () -> column(connection, "COMMENT ON TABLE notes IS 'a'"));
      assertThat(column(connection, "SHOW TABLES")).contains("main");
      assertThat(column(connection, "DESCRIBE notes")).contains("body");
      column(connection, "RESET ALL");
      assertFails("25006", "--writable", () -> column(connection, TEACH));
    }
    var writable = new Access("127.0.0.1", 0, List.of(), Optional.empty(), Optional.empty(), true);
    try (var served = new Served(scratch, writable, Limits.USUAL, Map.of());
        Connection connection = served.connect("")) {
      assertThat(column(connection, TEACH)).containsExactly("3");
      assertFails(
          "25006", "name its files", () -> column(connection, "COPY (SELECT 1) TO 'a.csv'"));
    }
  }

  @Test
  void onlyLowersTheBudget() throws Exception {
    try (var served = new Served(scratch, Served.LOCAL, Limits.USUAL, Map.of("budget", "10"));
        Connection connection = served.connect("budget=5")) {
      for (String higher : List.of("11", "none")) {
        assertFails("22023", "only lower", () -> served.connect("budget=" + higher));
        assertFails(
            "22023", "only lower", () -> column(connection, "SET budget = '" + higher + "'"));
        assertFails(
            "22023",
            "only lower",
            () -> column(connection, "SELECT /*+ budget('" + higher + "') */ 1"));
      }
      column(connection, "SET budget = '$1000'");
      assertFails("53400", "10 tokens", () -> column(connection, QUERY));
      assertThat(served.llm.requests()).isZero();
    }
  }

  /** The limit is shared, so one client's would hold for all. */
  @Test
  void onlyLowersTheConcurrency() throws Exception {
    try (var served = new Served(scratch, Served.LOCAL, Limits.USUAL, Map.of("concurrency", "40"));
        Connection connection = served.connect("concurrency=30")) {
      assertFails("22023", "only lower", () -> served.connect("concurrency=41"));
      assertFails("22023", "only lower", () -> column(connection, "SET concurrency = 41"));
      assertFails(
          "22023", "only lower", () -> column(connection, "SELECT /*+ concurrency(41) */ 1"));
      assertThat(column(connection, "SELECT /*+ concurrency(40) */ 1")).containsExactly("1");
    }
  }

  /** Avatica's driver checks nothing itself, so these reach the server. */
  @Test
  void choosesNoFileModelOrVariable() throws Exception {
    try (var served = new Served(scratch)) {
      for (String name :
          List.of(
              "llm",
              "llm_url",
              "small",
              "store",
              "cache",
              "config",
              "engine",
              "source.x",
              "daily_budget",
              "llm_price")) {
        assertThatThrownBy(() -> served.stock("", Map.of(name, "none")))
            .hasMessageContaining("A client cannot change the setting " + name);
      }
      assertThatThrownBy(() -> served.stock("", Map.of("parserFactory", "x")))
          .hasMessageContaining("no setting 'parserFactory'");
      assertThatThrownBy(() -> served.stock("", Map.of("mode", "${env:TUFA_LLM}")))
          .hasMessageContaining("not '${env:TUFA_LLM}'");
    }
  }
}
