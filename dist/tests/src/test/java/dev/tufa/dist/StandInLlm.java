package dev.tufa.dist;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** An OpenAI-compatible server on the loopback address, which accepts texts about a refund. */
final class StandInLlm implements AutoCloseable {
  private final ObjectMapper json = new ObjectMapper();
  private final AtomicInteger judgments = new AtomicInteger();
  private final HttpServer server;

  StandInLlm() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/chat/completions", this::reply);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  int judgments() {
    return judgments.get();
  }

  private void reply(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonNode messages = json.readTree(exchange.getRequestBody()).get("messages");
      JsonNode request = json.readTree(messages.get(messages.size() - 1).get("content").asText());
      var content = json.createObjectNode();
      var answers = content.putArray("answers");
      for (JsonNode item : request.path("items")) {
        judgments.incrementAndGet();
        boolean accepted = item.get("text").asText().contains("refund");
        answers.addObject().putPOJO("id", item.get("id")).put("value", accepted);
      }
      var message = Map.of("role", "assistant", "content", json.writeValueAsString(content));
      byte[] body =
          json.writeValueAsBytes(
              Map.of("choices", List.of(Map.of("message", message, "finish_reason", "stop"))));
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
