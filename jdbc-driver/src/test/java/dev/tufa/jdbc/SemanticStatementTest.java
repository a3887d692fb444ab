package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.Cost;
import dev.tufa.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class SemanticStatementTest {
  private static final String QUERY = "SELECT id FROM notes WHERE body MEANS 'asks for a refund'";

  @TempDir Path data;
  @TempDir Path scratch;
  private LoopbackLlm llm;

  @BeforeEach
  void start() throws IOException {
    Files.writeString(data.resolve("notes.csv"), "id,body\n1,a refund\n2,thanks\n3,a refund\n");
    llm = new LoopbackLlm();
  }

  @AfterEach
  void stop() {
    llm.close();
  }

  private static List<Integer> ids(ResultSet rows) throws SQLException {
    try (rows) {
      List<Integer> ids = new ArrayList<>();
      while (rows.next()) {
        ids.add(rows.getInt(1));
      }
      return ids;
    }
  }

  @Test
  void reportsItsCostAndNeverPaysTwice() throws SQLException {
    List<String> lines = new ArrayList<>();
    for (int run = 0; run < 2; run++) {
      try (Connection connection = llm.connect(data, scratch);
          Statement statement = connection.createStatement()) {
        connection
            .unwrap(TufaConnection.class)
            .setListener(
                new StatementListener() {
                  @Override
                  public void finished(Cost cost, OptionalLong rows) {
                    lines.add(rows.orElseThrow() + " rows | " + cost.summary());
                  }
                });
        assertThat(ids(statement.executeQuery(QUERY))).containsExactly(1, 3);
        assertThat(statement.getWarnings().getSQLState()).isEqualTo("01T00");
        assertThat(statement.getWarnings().getMessage()).contains("for 2 distinct texts");
      }
    }
    assertThat(llm.requests()).isOne();
    assertThat(lines).hasSize(2);
    assertThat(lines.get(0)).startsWith("2 rows | 2 judgments").contains("110 tokens");
    assertThat(lines.get(1)).startsWith("2 rows | 0 judgments");
  }

  @Test
  void preparingAsksNothingAndInstructionsMayBeParameters() throws SQLException {
    try (Connection connection = llm.connect(data, scratch);
        PreparedStatement statement =
            connection.prepareStatement("SELECT id FROM notes WHERE body MEANS ?")) {
      assertThat(statement.getMetaData().getColumnLabel(1)).isEqualTo("id");
      assertThat(llm.requests()).isZero();
      statement.setString(1, "says thanks");
      assertThat(ids(statement.executeQuery())).containsExactly(2);
    }
  }

  @Test
  void anUnansweredTextIsAWarning() throws Exception {
    Files.writeString(data.resolve("notes.csv"), "id,body\n1,a refund\n2,unanswerable refund\n");
    try (Connection connection = llm.connect(data, scratch, "max_failures=1");
        Statement statement = connection.createStatement()) {
      assertThat(ids(statement.executeQuery(QUERY))).containsExactly(1);
      assertThat(statement.getWarnings().getSQLState()).isEqualTo("01000");
      assertThat(statement.getWarnings().getNextWarning().getSQLState()).isEqualTo("01T00");
      statement.clearWarnings();
      assertThat((Throwable) statement.getWarnings()).isNull();
    }
  }

  @Test
  void budgetStopsItBeforeItAsks() throws SQLException {
    try (Connection connection = llm.connect(data, scratch, "budget=0");
        Statement statement = connection.createStatement()) {
      assertThatThrownBy(() -> statement.executeQuery(QUERY))
          .hasFieldOrPropertyWithValue("SQLState", ErrorCode.BUDGET_EXCEEDED.sqlState());
      assertThat(llm.requests()).isZero();
    }
  }

  @Test
  void cancelStopsAWaitingStatementWhichCanRunAgain() throws Exception {
    try (Connection connection = llm.connect(data, scratch);
        PreparedStatement statement = connection.prepareStatement(QUERY)) {
      CompletableFuture<Void> waiting = llm.hang();
      var running = new FutureTask<>(statement::executeQuery);
      new Thread(running).start();
      waiting.get();
      statement.cancel();
      assertThatThrownBy(running::get)
          .cause()
          .hasFieldOrPropertyWithValue("SQLState", ErrorCode.CANCELLED.sqlState());
      llm.resume();
      assertThat(ids(statement.executeQuery())).containsExactly(1, 3);
    }
  }

  @Test
  void closingTheConnectionStopsAWaitingStatement() throws Exception {
    FutureTask<ResultSet> running;
    try (Connection connection = llm.connect(data, scratch)) {
      CompletableFuture<Void> waiting = llm.hang();
      running = new FutureTask<>(() -> connection.createStatement().executeQuery(QUERY));
      new Thread(running).start();
      waiting.get();
    }
    assertThatThrownBy(running::get).cause().hasMessageContaining("cancelled");
  }

  @Test
  void timeLimitStopsAStatementThatWouldWaitForEver() throws SQLException {
    var unused = llm.hang();
    try (Connection connection = llm.connect(data, scratch);
        Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.executeQuery(QUERY))
          .isInstanceOf(SQLTimeoutException.class);
    }
  }
}
