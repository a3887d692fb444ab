package dev.tufa.jdbc.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.jdbc.LoopbackLlm;
import dev.tufa.jdbc.TufaDriver;
import dev.tufa.jdbc.server.client.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A server on a small table, with a stand-in LLM. */
final class Served implements AutoCloseable {
  static final String QUERY =
      "SELECT id FROM notes WHERE body MEANS 'asks for a refund' ORDER BY id";

  /** Any free port of this machine alone, read-only and without a token. */
  static final Access LOCAL =
      new Access("127.0.0.1", 0, List.of(), Optional.empty(), Optional.empty(), false);

  final LoopbackLlm llm = new LoopbackLlm();
  final Server server;

  Served(Path scratch) throws IOException {
    this(scratch, LOCAL, Limits.USUAL, Map.of());
  }

  Served(Path scratch, Access access, Limits limits, Map<String, String> settings)
      throws IOException {
    Path notes =
        Files.writeString(
            scratch.resolve("notes.csv"), "id,body\n1,a refund\n2,thanks\n3,refund me\n");
    server =
        new Server(
            List.of(notes.toString()),
            settings,
            llm.environment(scratch),
            access,
            limits,
            List.of());
  }

  Connection connect(String properties) throws SQLException {
    return new TufaDriver(Map.of()).connect(server.url() + ";" + properties, null);
  }

  /** Connects with Avatica's own driver. */
  Connection stock(String properties) throws SQLException {
    return stock(properties, Map.of());
  }

  Connection stock(String properties, Map<String, String> sent) throws SQLException {
    var info = new Properties();
    info.putAll(sent);
    return new org.apache.calcite.avatica.remote.Driver()
        .connect("jdbc:avatica:remote:url=" + server.address() + ";" + properties, info);
  }

  /** A query's first column. */
  static List<String> column(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.execute(sql) ? column(statement.getResultSet(), 1) : List.of();
    }
  }

  static List<String> column(ResultSet rows, int index) throws SQLException {
    try (rows) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(index));
      }
      return values;
    }
  }

  static void assertFails(String state, String words, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state));
  }

  @Override
  public void close() {
    try (llm) {
      server.close();
    }
  }
}
