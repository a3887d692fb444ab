package dev.tufa.jdbc.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tufa.jdbc.remote.Wire;
import dev.tufa.jdbc.server.client.Limits;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Avatica's messages one by one, as clients send them that retry or go away. */
@Timeout(60)
class AvaticaWireTest {
  private static final AtomicBoolean LOADED = new AtomicBoolean();

  private final HttpClient http = HttpClient.newHttpClient();
  @TempDir Path scratch;
  private Served served;

  /** Tells if a request had it loaded. */
  static final class Named {
    static {
      LOADED.set(true);
    }
  }

  @BeforeEach
  void start() throws Exception {
    served =
        new Served(
            scratch,
            Served.LOCAL,
            new Limits(9, 9, Duration.ofHours(1), Duration.ofHours(1), Duration.ofMillis(20)),
            Map.of("store", "none"));
    ask("openConnection", "'info': {}");
  }

  @AfterEach
  void stop() {
    served.close();
  }

  private HttpResponse<InputStream> post(byte[] body) throws Exception {
    return http.send(
        HttpRequest.newBuilder(URI.create(served.server.address()))
            .POST(HttpRequest.BodyPublishers.ofByteArray(body))
            .build(),
        HttpResponse.BodyHandlers.ofInputStream());
  }

  /** Returns once the response has begun. */
  private InputStream send(String request, String fields) throws Exception {
    return post("{'request': '%s', 'connectionId': 'c', %s}"
            .formatted(request, fields)
            .getBytes(UTF_8))
        .body();
  }

  private JsonNode ask(String request, String fields) throws Exception {
    return Wire.JSON.readTree(send(request, fields));
  }

  private static String execution(String sql) {
    return "'statementId': 1, 'maxRowsInFirstFrame': 2, 'sql': \"%s\"".formatted(sql);
  }

  private String fetch(int offset) throws Exception {
    JsonNode response =
        ask("fetch", "'statementId': 1, 'fetchMaxRowCount': 2, 'offset': " + offset);
    return response.has("frame")
        ? response.at("/frame/rows").toString()
        : response.get("errorMessage").asText();
  }

  @Test
  void aResentStatementJoinsTheRunOfTheFirst() throws Exception {
    CompletableFuture<Void> asked = served.llm.hang();
    InputStream first = send("prepareAndExecute", execution(Served.QUERY));
    asked.join();
    first.close();
    InputStream second = send("prepareAndExecute", execution(Served.QUERY));
    served.llm.resume();
    assertThat(Wire.JSON.readTree(second).at("/results/0/firstFrame/rows").toString())
        .isEqualTo("[[1],[3]]");
    assertThat(
            ask("prepareAndExecute", execution("SELECT COUNT(*) FROM tufa.queries"))
                .at("/results/0/firstFrame/rows")
                .toString())
        .isEqualTo("[[1]]");
    int paid = served.llm.requests();
    assertThat(
            ask("prepareAndExecute", execution(Served.QUERY))
                .at("/results/0/firstFrame/rows")
                .toString())
        .isEqualTo("[[1],[3]]");
    assertThat(served.llm.requests()).isEqualTo(paid);
  }

  @Test
  void aResentFetchSkipsNoRow() throws Exception {
    ask("prepareAndExecute", execution("SELECT n FROM UNNEST(range(9)) AS t(n) ORDER BY n"));
    assertThat(fetch(2)).isEqualTo(fetch(2)).isEqualTo("[[2],[3]]");
    assertThat(fetch(6)).contains("the next is 4");
    assertThat(fetch(4)).isEqualTo("[[4],[5]]");
    // Go's client always asks for row 0.
    assertThat(fetch(0)).isEqualTo("[[6],[7]]");
  }

  @Test
  void loadsNoClassThatARequestNames() throws Exception {
    ask("prepare", "'sql': 'SELECT 7'");
    String name = Named.class.getName();
    String json =
        "{'request': 'execute', 'statementHandle': {'connectionId': 'c', 'id': 1, 'signature': {'columns': [], 'cursorFactory': {'style': 'RECORD', 'clazz': '%s'}}}}"
            .formatted(name);
    assertThat(
            Wire.JSON
                .readTree(post(json.getBytes(UTF_8)).body())
                .at("/results/0/firstFrame/rows")
                .toString())
        .isEqualTo("[[7]]");
    var execute = Requests.ExecuteRequest.newBuilder();
    execute
        .getStatementHandleBuilder()
        .setConnectionId("c")
        .setId(1)
        .getSignatureBuilder()
        .getCursorFactoryBuilder()
        .setStyle(Common.CursorFactory.Style.RECORD)
        .setClassName(name);
    var envelope =
        Common.WireMessage.newBuilder()
            .setName(Requests.ExecuteRequest.class.getName())
            .setWrappedMessage(execute.build().toByteString());
    assertThat(Common.WireMessage.parseFrom(post(envelope.build().toByteArray()).body()).getName())
        .endsWith("$ExecuteResponse");
    assertThat(LOADED).isFalse();
  }

  @Test
  void answersNonsenseWithoutAStackTrace() throws Exception {
    for (String nonsense :
        List.of("", "[1]", "{", "{'request': 'dance'}", "{'request': 'fetch'}")) {
      JsonNode error = Wire.JSON.readTree(post(nonsense.getBytes(UTF_8)).body());
      assertThat(error.get("errorMessage").asText())
          .startsWith("The server cannot follow the request")
          .doesNotContain("\n");
      assertThat(error.get("exceptions")).isEmpty();
    }
  }
}
