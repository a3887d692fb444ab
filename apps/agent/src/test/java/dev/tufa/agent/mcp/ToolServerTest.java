package dev.tufa.agent.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tufa.agent.tool.Toolbox;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.settings.Layers;
import dev.tufa.core.settings.Settings;
import dev.tufa.jdbc.LoopbackLlm;
import dev.tufa.wiring.Parts;
import dev.tufa.wiring.Supplied;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Speaks the protocol line by line, for what the official client cannot send. */
@Timeout(60)
class ToolServerTest {
  private static final String REFUNDS =
      "SELECT COUNT(*) FROM tickets WHERE body MEANS 'asks for a refund'";

  private final ObjectMapper json = new ObjectMapper();
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private LoopbackLlm llm;
  private Parts parts;
  private Writer requests;
  private BufferedReader replies;
  private Future<?> served;

  @BeforeEach
  void connect(@TempDir Path scratch) throws IOException {
    llm = new LoopbackLlm();
    Map<String, String> environment = llm.environment(scratch);
    Settings settings = new Layers(environment).resolve(List.of(Map.entry("mode", "exact")));
    parts = new Parts(List.of("../../examples/data"), settings, environment, Supplied.NOTHING);
    Pipe in = Pipe.open();
    Pipe out = Pipe.open();
    requests = new OutputStreamWriter(Channels.newOutputStream(in.sink()), UTF_8);
    replies =
        new BufferedReader(new InputStreamReader(Channels.newInputStream(out.source()), UTF_8));
    var server =
        new ToolServer(new Toolbox(parts.newSession(), false), Budget.ofTokens(20_000), "1");
    served =
        thread.submit(
            () -> {
              try (var output =
                  new OutputStreamWriter(Channels.newOutputStream(out.sink()), UTF_8)) {
                server.serve(Channels.newInputStream(in.source()), output);
              }
              return null;
            });
    send(
        "\"id\":0,\"method\":\"initialize\",\"params\":{\"protocolVersion\":\"2025-06-18\",\"capabilities\":{},\"clientInfo\":{\"name\":\"test\",\"version\":\"1\"}}");
    assertThat(next().at("/result/protocolVersion").asText()).isEqualTo("2025-06-18");
    send("\"method\":\"notifications/initialized\"");
  }

  @AfterEach
  void close() throws Exception {
    requests.close();
    served.get();
    thread.shutdown();
    parts.close();
    llm.close();
  }

  private void send(String members) throws IOException {
    requests.append("{\"jsonrpc\":\"2.0\"," + members + "}\n").flush();
  }

  private void query(int id, String sql) throws IOException {
    send(
        "\"id\":%d,\"method\":\"tools/call\",\"params\":{\"name\":\"query\",\"arguments\":{\"sql\":\"%s\"}}"
            .formatted(id, sql));
  }

  private JsonNode next() throws IOException {
    return json.readTree(replies.readLine());
  }

  @Test
  void aCancelledCallGetsNoAnswerAndTheNextOneRuns() throws Exception {
    CompletableFuture<Void> asked = llm.hang();
    query(1, REFUNDS);
    asked.get();
    send("\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":1}");
    query(2, "SELECT 1");

    assertThat(next().path("id").asInt()).isEqualTo(2);
  }

  @Test
  void theEndOfInputStopsARunningCall() throws Exception {
    CompletableFuture<Void> asked = llm.hang();
    query(1, REFUNDS);
    asked.get();
    requests.close();

    assertThat(replies.readLine()).isNull();
  }

  @Test
  void outlivesBadLinesAndUnknownMethods() throws IOException {
    for (String line :
        List.of(
            "not JSON",
            "null",
            "[]",
            "{\"jsonrpc\":\"2.0\",\"method\":null}",
            "{\"jsonrpc\":\"2.0\",\"id\":null,\"method\":\"ping\"}")) {
      requests.append(line + "\n").flush();
      assertThat(next().at("/error/code").asInt()).as(line).isEqualTo(-32700);
    }
    send("\"id\":\"a\",\"method\":\"server/discover\"");
    assertThat(next().at("/error/code").asInt()).isEqualTo(-32601);
    query(1, "SELECT 6 * 7");
    assertThat(next().at("/result/content/0/text").asText()).contains("[[42]]");
  }

  @Test
  void allCallsShareOneBudget() throws IOException {
    JsonNode result;
    int calls = 0;
    do {
      query(++calls, REFUNDS.replace("a refund", "thing" + calls));
      result = next().path("result");
    } while (!result.path("isError").asBoolean() && calls < 200);

    assertThat(calls).isGreaterThan(1);
    assertThat(result.toString()).contains("Only the user can raise the budget");
    // The double reports 110 tokens for each request.
    assertThat(llm.requests() * 110).isLessThanOrEqualTo(20_000);
  }
}
