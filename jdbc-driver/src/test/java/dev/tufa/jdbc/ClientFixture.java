package dev.tufa.jdbc;

import static java.util.stream.Collectors.joining;

import dev.tufa.jdbc.server.Access;
import dev.tufa.jdbc.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A small folder and a stand-in LLM behind a URL, for tests that hold for every way to connect. */
@ParameterizedClass
@EnumSource(ClientFixture.Way.class)
@Timeout(60)
abstract class ClientFixture {
  static final String REFUNDS = "SELECT id, body FROM notes WHERE body MEANS 'asks for a refund'";

  enum Way {
    LOCAL,
    REMOTE
  }

  @Parameter Way way;
  @TempDir Path folder;
  LoopbackLlm llm;
  String url;
  private Server server;

  @BeforeEach
  void start() throws IOException {
    Files.writeString(
        folder.resolve("notes.csv"),
        "id,body,sent\n1,a refund,2026-01-04\n2,thanks,2026-02-05\n3,one more refund,\n");
    Files.writeString(Files.createDirectory(folder.resolve("old")).resolve("notes.csv"), "id\n9\n");
    llm = new LoopbackLlm();
    // The exact mode needs no embedder, and so no download.
    var settings =
        Map.of(
            "llm",
            "openai:loopback",
            "llm_url",
            llm.address() + "/v1",
            "store",
            "none",
            "mode",
            "exact");
    List<String> sources = List.of(folder.toString());
    if (way == Way.REMOTE) {
      var writable =
          new Access("127.0.0.1", 0, List.of(), Optional.empty(), Optional.empty(), true);
      server = Server.start(sources, settings, Map.of(), writable);
    }
    url = server == null ? TufaDriver.url(sources, settings) : server.url();
  }

  @AfterEach
  void stop() {
    if (server != null) {
      server.close();
    }
    llm.close();
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  /** A query's rows, with a space between values and a semicolon between rows. */
  static String rows(Connection connection, String sql) throws SQLException {
    return Result.of(connection, sql).rows().stream()
        .map(row -> String.join(" ", row))
        .collect(joining("; "));
  }

  static List<String> column(ResultSet rows, String name) throws SQLException {
    try (rows) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(name));
      }
      return values;
    }
  }
}
