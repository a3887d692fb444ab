package dev.tufa.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** An OpenAI-compatible server for filters, which notes who asked about which texts. */
final class TallyingLlm implements AutoCloseable {
  /** What each reply says that it took. */
  static final int TOKENS = 1_000;

  /** The asker is known by its key. */
  record Request(String asker, List<String> texts) {}

  final List<Request> requests = new CopyOnWriteArrayList<>();
  volatile Consumer<Request> beforeReply = request -> {};
  volatile Consumer<Request> afterReply = request -> {};

  private final ObjectMapper json = new ObjectMapper();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Predicate<String> holds;
  private final HttpServer server;

  TallyingLlm(Predicate<String> holds) throws IOException {
    this.holds = holds;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/chat/completions", this::reply);
    server.setExecutor(threads);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  List<String> texts() {
    return requests.stream().flatMap(request -> request.texts().stream()).toList();
  }

  private void reply(HttpExchange exchange) throws IOException {
    Request request;
    try (exchange) {
      JsonNode messages = json.readTree(exchange.getRequestBody()).get("messages");
      JsonNode items =
          json.readTree(messages.get(messages.size() - 1).get("content").asText()).get("items");
      request =
          new Request(
              exchange.getRequestHeaders().getFirst("Authorization").replace("Bearer ", ""),
              items.findValuesAsText("text"));
      requests.add(request);
      beforeReply.accept(request);
      var content = json.createObjectNode();
      for (JsonNode item : items) {
        content
            .withArrayProperty("answers")
            .addObject()
            .putPOJO("id", item.get("id"))
            .put("value", holds.test(item.get("text").asText()));
      }
      var message = Map.of("role", "assistant", "content", json.writeValueAsString(content));
      byte[] body =
          json.writeValueAsBytes(
              Map.of(
                  "choices", List.of(Map.of("message", message, "finish_reason", "stop")),
                  "usage", Map.of("prompt_tokens", TOKENS - 100, "completion_tokens", 100)));
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
    afterReply.accept(request);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
