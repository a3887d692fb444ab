package dev.tufa.databases;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.Tufa;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Cancels a statement while its database is at work. */
final class Cancelling {
  private Cancelling() {}

  static void check(Tufa tufa, String sql, Callable<Boolean> atWork) throws SQLException {
    try (Connection connection = tufa.dataSource().getConnection();
        var statement = connection.createStatement()) {
      var run = new FutureTask<>(() -> statement.execute(sql));
      new Thread(run).start();
      assertThatCode(
              () -> {
                while (!run.isDone() && !atWork.call()) {
                  Thread.onSpinWait();
                }
              })
          .doesNotThrowAnyException();
      statement.cancel();
      assertThatThrownBy(run::get).hasMessageContaining("cancelled");
    }
  }
}
