package dev.tufa.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ServeCommandTest {
  private static final String TOKEN = "a-token-for-this-test";

  @TempDir Path data;

  private static int run(Writer error, String... arguments) {
    var environment = Map.of("TUFA_TOKEN", TOKEN, "TUFA_STORE", "none");
    return Main.run(
        new Surroundings(
            InputStream.nullInputStream(),
            Writer.nullWriter(),
            new PrintWriter(error, true),
            false,
            0,
            0,
            environment),
        arguments);
  }

  @Test
  void servesThoseWithTheToken() throws Exception {
    Files.writeString(data.resolve("notes.csv"), "id\n7\n");
    var error = new PipedWriter();
    var lines = new BufferedReader(new PipedReader(error));
    var command = new FutureTask<>(() -> run(error, "serve", "shop=" + data, "--port", "0"));
    var thread = new Thread(command);
    thread.start();
    try {
      assertThat(lines.readLine()).contains("http://127.0.0.1:", "read-only").doesNotContain(TOKEN);
      String url = lines.readLine().replace("JDBC URL: ", "");
      assertThat(lines.readLine()).isEqualTo(url.replace("jdbc:tufa:remote:", "Web page: ") + "/");
      assertThatThrownBy(() -> DriverManager.getConnection(url)).hasMessageContaining("token");
      try (Connection connection = DriverManager.getConnection(url, "me", TOKEN);
          ResultSet rows = connection.createStatement().executeQuery("SELECT id FROM shop.notes")) {
        assertThat(rows.next()).isTrue();
        assertThat(rows.getInt(1)).isEqualTo(7);
      }
      var refusal = new StringWriter();
      assertThat(run(refusal, "serve", "--port", url.replaceAll(".*:", ""))).isEqualTo(Main.FAILED);
      assertThat(refusal.toString()).contains("cannot listen", "--port");
    } finally {
      thread.interrupt();
    }
    assertThat(command.get()).isZero();
  }

  @Test
  void refusesAMissingTokenFileWithoutQuotingIt() {
    var error = new StringWriter();
    assertThat(run(error, "serve", "--port", "0", "--token-file", TOKEN)).isEqualTo(Main.FAILED);
    assertThat(error.toString()).contains("--token-file").doesNotContain(TOKEN);
  }
}
