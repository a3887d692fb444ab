package dev.tufa.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.Progress;
import dev.tufa.ScriptedLlm;
import dev.tufa.jdbc.StatementListener;
import dev.tufa.jdbc.TufaConnection;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Statements of every kind, and cancellations at every point, on a table {@code notes}. */
final class Churn {
  private static final List<String> ASKING =
      List.of(
          "SELECT id FROM notes WHERE body || %s MEANS 'is red'",
          "SELECT CLASSIFY(body || %s INTO ('red', 'other')) FROM notes",
          "SELECT INFER('the length' FROM body || %s AS INTEGER) FROM notes",
          "SELECT a.id FROM notes a JOIN notes b ON a.body || %s MATCHES b.body USING 'are alike'");

  private volatile Runnable whenAsked = () -> {};
  private int fresh;

  ScriptedLlm llm() {
    return new ScriptedLlm()
        .means("is red", text -> asked(text.contains("red")))
        .classify("", text -> asked(text.contains("red") ? "red" : "other"))
        .infer("the length", text -> asked(text.length()))
        .matches("are alike", (one, other) -> asked(one.startsWith(other)));
  }

  private <T> T asked(T answer) {
    whenAsked.run();
    return answer;
  }

  private String newTexts(int turn) {
    return ASKING.get(turn % ASKING.size()).formatted(++fresh);
  }

  /** Runs one statement. What is left open on a new connection ends with that connection. */
  void run(int turn, Connection lasting, Callable<Connection> opener) throws Exception {
    try (Statement statement = lasting.createStatement()) {
      switch (turn % 20) {
        case 0 -> read(statement.executeQuery(newTexts(turn / 20)));
        case 1 -> read(statement.executeQuery(ASKING.get(turn / 20 % ASKING.size()).formatted(0)));
        case 2 -> fails("42601", () -> statement.execute("SELECT FROM " + turn));
        case 3 -> fails("42000", () -> statement.execute("SELECT c" + turn + " FROM notes"));
        case 4 -> fails("22000", () -> statement.execute("SELECT ('x' || " + turn + ")::INT"));
        case 5 -> fails("38002", () -> statement.execute("SELECT 'a' MEANS 'is " + turn + "'"));
        case 6, 7, 8 -> {
          try (PreparedStatement prepared = lasting.prepareStatement("SELECT upper(?)")) {
            prepared.setString(1, "text " + turn);
            read(prepared.executeQuery());
          }
        }
        case 9, 10 ->
            assertThat(statement.executeQuery("SELECT * FROM range(5000)").next()).isTrue();
        case 11, 12 -> {
          try (Connection brief = opener.call()) {
            assertThat(brief.createStatement().executeQuery("VALUES (1), (2)").next()).isTrue();
          }
        }
        case 13 -> read(statement.executeQuery("SELECT count(*) FROM notes WHERE id < " + turn));
        case 14 -> statement.execute("SET seed = " + turn);
        case 15 -> {
          statement.setQueryTimeout(3_600);
          read(statement.executeQuery("SELECT " + turn));
        }
        default -> read(statement.executeQuery("SELECT abs(" + turn + ") AS c" + turn));
      }
    }
  }

  /** Starts a statement, and stops it. */
  void cancel(int turn, Callable<Connection> opener) throws Exception {
    try (Connection connection = opener.call();
        Statement statement = connection.createStatement()) {
      String sql = newTexts(turn / 7);
      Thread caller = Thread.currentThread();
      switch (turn % 7) {
        case 0 -> whenAsked = nth(1 + turn % 3, statement::cancel);
        case 1 -> whenAsked = nth(1, () -> stopThenHang(statement::cancel));
        case 2 -> whenAsked = nth(1, () -> stopThenHang(caller::interrupt));
        case 3 -> whenAsked = nth(1, () -> stopThenHang(() -> elsewhere(connection::close)));
        case 4 -> onProgress(connection, nth(1, statement::cancel));
        case 5 -> {
          ResultSet rows = statement.executeQuery("SELECT * FROM range(5000)");
          rows.next();
          statement.cancel();
          fails("57014", () -> read(rows));
          return;
        }
        default -> {
          sql = "SELECT sum(a.n * b.n) FROM range(99999) AS a(n), range(99999) AS b(n)";
          elsewhere(() -> cancelInEngine(caller, statement));
        }
      }
      String chosen = sql;
      fails("57014", () -> read(statement.executeQuery(chosen)));
    } finally {
      whenAsked = () -> {};
      var unused = Thread.interrupted();
    }
  }

  private interface Action {
    void run() throws SQLException;
  }

  private static Runnable nth(int count, Action action) {
    var calls = new AtomicInteger();
    return () -> {
      try {
        if (calls.incrementAndGet() == count) {
          action.run();
        }
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  private static void elsewhere(Action action) {
    new Thread(new FutureTask<>(nth(1, action), null)).start();
  }

  /** As a request does that is never answered. */
  private static void stopThenHang(Action stop) throws SQLException {
    stop.run();
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void cancelInEngine(Thread caller, Statement statement) throws SQLException {
    while (Arrays.stream(caller.getStackTrace())
        .noneMatch(frame -> frame.toString().contains("DuckDbWorkspace.store"))) {
      Thread.onSpinWait();
    }
    statement.cancel();
  }

  private static void onProgress(Connection connection, Runnable action) throws SQLException {
    connection
        .unwrap(TufaConnection.class)
        .setListener(
            new StatementListener() {
              @Override
              public void progressed(Progress step) {
                action.run();
              }
            });
  }

  private static void read(ResultSet rows) throws SQLException {
    assertThat(rows.next()).isTrue();
    while (rows.next()) {
      assertThat(rows.getObject(1)).isNotNull();
    }
  }

  private static void fails(String state, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).as("%s", e).isEqualTo(state));
  }
}
