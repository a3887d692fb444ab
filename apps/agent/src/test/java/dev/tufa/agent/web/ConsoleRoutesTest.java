package dev.tufa.agent.web;

import static dev.tufa.agent.web.ServedConsole.QUERY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tufa.jdbc.remote.Wire;
import dev.tufa.jdbc.server.Token;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ConsoleRoutesTest {
  private static final String TOKEN = "a-token-for-this-test";
  private static final String KEY = "a-key-for-this-test";
  private static final String HOST = "Host: localhost";
  private static final String BEARER = "Authorization: Bearer " + TOKEN;
  private static final String JSON = "Content-Type: application/json";

  private final HttpClient http = HttpClient.newHttpClient();
  private ServedConsole served;
  private String connection;
  private int number;

  @BeforeEach
  void serve(@TempDir Path scratch) throws Exception {
    var settings = Map.of("llm_key", KEY, "budget", "50000 tokens");
    served = new ServedConsole(scratch, settings, Optional.of(new Token(TOKEN)), false);
    connection = last(post("open", "{}")).get("connection").asText();
  }

  @AfterEach
  void stop() {
    served.close();
  }

  @Test
  void refusesOtherSitesHostsAndStrangers() throws IOException {
    for (String request : new String[] {"GET /", "GET /api/about", "POST /api/console/open"}) {
      assertThat(status(request, HOST, BEARER, JSON)).isEqualTo(200);
      assertThat(status(request, HOST, JSON)).isEqualTo(401);
      assertThat(status(request, "Host: other.example", BEARER, JSON)).isEqualTo(403);
      assertThat(status(request, HOST, BEARER, JSON, "Origin: http://other.example"))
          .isEqualTo(403);
      assertThat(status(request, HOST, BEARER, JSON, "Origin: null")).isEqualTo(403);
    }
    assertThat(status("GET /api/about", HOST, BEARER, "Sec-Fetch-Site: cross-site")).isEqualTo(403);
    assertThat(status("GET /api/about", HOST, BEARER, "Sec-Fetch-Site: same-site")).isEqualTo(403);
    assertThat(status("GET /", HOST, BEARER, "Sec-Fetch-Site: cross-site")).isEqualTo(200);
    assertThat(status("GET /api/console/open", HOST, BEARER)).isEqualTo(405);
    assertThat(status("POST /api/console/open", HOST, BEARER, "Content-Type: text/plain"))
        .isEqualTo(415);
  }

  @Test
  void servesOnlyThePagesFilesAndForbidsFraming() throws Exception {
    assertThat(status("GET /../page/index.html", HOST, BEARER)).isEqualTo(404);
    assertThat(status("GET /missing.js", HOST, BEARER)).isEqualTo(404);
    assertThat(get("/").headers().firstValue("Content-Security-Policy").orElseThrow())
        .contains("default-src 'none'", "frame-ancestors 'none'");
  }

  @Test
  void explainsBadRequests() throws Exception {
    for (String body : new String[] {"", "null", "[", "{}", "{\"connection\":null}"}) {
      HttpResponse<String> response = post("run", body);
      assertThat(response.statusCode()).isEqualTo(400);
      assertThat(response.body()).contains("cannot follow the request");
    }
    assertThat(post("run", " ".repeat((2 << 20) + 1)).statusCode()).isEqualTo(413);
    assertThat(send("price", "SELECT nme FROM notes").at("/fault/message").asText())
        .contains("nme")
        .doesNotContain("EXPLAIN");
  }

  @Test
  void hasTheLimitsOfARemoteClient() throws Exception {
    assertThat(send("run", "CREATE TABLE t AS SELECT 1").at("/ending/failure/state").asText())
        .isEqualTo("25006");
    assertThat(send("run", "SET budget = none").at("/ending/failure/message").asText())
        .contains("budget");
    assertThat(send("run", "SET budget = 10 tokens").at("/ending/settings").has("budget")).isTrue();
    assertThat(send("price", QUERY).at("/price/caution").asText()).contains("exceed the budget");
    assertThat(send("run", QUERY).at("/ending/failure/state").asText()).isEqualTo("53400");
    assertThat(served.llm.requests()).isZero();
  }

  @Test
  void showsNoKey() throws Exception {
    assertThat(get("/api/about").body()).contains("openai:loopback").doesNotContain(KEY);
    assertThat(send("run", "SELECT * FROM tufa.settings").toString())
        .contains("openai:loopback")
        .doesNotContain(KEY, TOKEN);
  }

  @Test
  void pricesWithoutAsking() throws Exception {
    assertThat(send("price", QUERY).at("/price/caution").isNull()).isTrue();
    assertThat(send("price", "EXPLAIN ANALYZE " + QUERY).at("/price/caution").asText())
        .contains("asks the model");
    assertThat(served.llm.requests()).isZero();
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(served.server.address() + path))
        .header("Authorization", "Bearer " + TOKEN);
  }

  private HttpResponse<String> get(String path) throws Exception {
    return http.send(request(path).build(), HttpResponse.BodyHandlers.ofString());
  }

  private HttpResponse<String> post(String route, String body) throws Exception {
    return http.send(
        request("/api/console/" + route)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private JsonNode send(String route, String sql) throws Exception {
    var statement = Map.of("connection", connection, "number", ++number, "sql", sql);
    return last(post(route, Wire.JSON.writeValueAsString(statement)));
  }

  private static JsonNode last(HttpResponse<String> response) throws IOException {
    return Wire.JSON.readTree(
        response.body().lines().reduce((earlier, later) -> later).orElseThrow());
  }

  /** Uses a socket, since HTTP clients do not let their callers choose these headers. */
  private int status(String request, String... headers) throws IOException {
    int port = URI.create(served.server.address()).getPort();
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      String text = request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n";
      socket.getOutputStream().write(text.getBytes(UTF_8));
      String line =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
      return Integer.parseInt(line.substring(9, 12));
    }
  }
}
