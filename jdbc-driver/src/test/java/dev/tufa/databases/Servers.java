package dev.tufa.databases;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.tufa.ScriptedLlm;
import dev.tufa.Tufa;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.junit.jupiter.api.Assumptions;

/** The real servers that .ci/databases starts. */
final class Servers {
  private Servers() {}

  /** The URL of a database that is yet to be made. Without the server, the tests are skipped. */
  static URI newDatabase(String make) {
    String variable = "TEST_" + make.toUpperCase(Locale.ROOT) + "_URL";
    String url = System.getenv(variable);
    if (url == null) {
      assertThat(System.getenv("TEST_DATABASES"))
          .as(variable + " is not set")
          .isNotEqualTo("required");
      String note =
          "Skipping the tests against %s, as %s is not set. To run them: .ci/databases mvn verify"
              .formatted(make, variable);
      System.err.println(note);
      Assumptions.abort(note);
    }
    return URI.create(url).resolve("/test_" + UUID.randomUUID().toString().replace("-", ""));
  }

  static String name(URI database) {
    return database.getPath().substring(1);
  }

  static Connection connect(String scheme, URI server, String database) throws SQLException {
    List<String> login = Splitter.on(':').limit(2).splitToList(server.getUserInfo());
    return DriverManager.getConnection(
        "jdbc:%s://%s:%s/%s".formatted(scheme, server.getHost(), server.getPort(), database),
        login.get(0),
        login.get(1));
  }

  /** Each row as its values between bars; a statement with no result gives no rows. */
  static List<String> rows(Connection connection, String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (var statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          List<String> values = new ArrayList<>();
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            values.add(String.valueOf(result.getString(i)));
          }
          rows.add(String.join("|", values));
        }
      }
    }
    return rows;
  }

  static List<String> rows(Tufa tufa, String sql) throws SQLException {
    try (Connection connection = tufa.dataSource().getConnection()) {
      return rows(connection, sql);
    }
  }

  static Tufa.Builder tufa() {
    return Tufa.builder().llm(new ScriptedLlm().means("is lower", text -> text.equals("red")));
  }
}
