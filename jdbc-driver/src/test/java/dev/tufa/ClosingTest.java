package dev.tufa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.jdbc.StatementListener;
import dev.tufa.jdbc.TufaConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClosingTest {
  private final CountDownLatch asked = new CountDownLatch(2);
  private final CountDownLatch interrupted = new CountDownLatch(2);

  /** Neither request ends until both have been told to. */
  private boolean slowToStop(String text) {
    asked.countDown();
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      interrupted.countDown();
    }
    Uninterruptibles.awaitUninterruptibly(interrupted);
    return true;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void stopsEveryStatementBeforeItWaitsForAny(boolean oneConnection) throws Exception {
    List<FutureTask<Boolean>> runs = new ArrayList<>();
    try (Tufa tufa =
        Tufa.builder().llm(new ScriptedLlm().means("is slow", this::slowToStop)).build()) {
      Connection first = tufa.dataSource().getConnection();
      for (Connection connection :
          List.of(first, oneConnection ? first : tufa.dataSource().getConnection())) {
        String sql = "SELECT 'text " + runs.size() + "' MEANS 'is slow'";
        var run = new FutureTask<>(() -> connection.createStatement().execute(sql));
        runs.add(run);
        new Thread(run).start();
      }
      asked.await();
      if (oneConnection) {
        first.close();
      }
    }
    for (FutureTask<Boolean> run : runs) {
      assertThatThrownBy(run::get).hasMessageContaining("cancelled");
    }
  }

  @Test
  void rowsAreClosedIfAListenerKeepsThemFromTheCaller() throws SQLException {
    List<Cost> finished = new ArrayList<>();
    try (Tufa tufa = Tufa.builder().llm(new ScriptedLlm()).build();
        Connection connection = tufa.dataSource().getConnection();
        Statement statement = connection.createStatement()) {
      connection
          .unwrap(TufaConnection.class)
          .setListener(
              new StatementListener() {
                @Override
                public void executed() {
                  throw new IllegalStateException("no window");
                }

                @Override
                public void finished(Cost cost, OptionalLong rows) {
                  finished.add(cost);
                }
              });
      assertThatThrownBy(() -> statement.execute("SELECT 1")).hasMessageContaining("no window");
      assertThat(finished).hasSize(1);
    }
  }
}
