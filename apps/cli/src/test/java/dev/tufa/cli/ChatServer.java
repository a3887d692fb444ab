package dev.tufa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;

/** An OpenAI-compatible server on the loopback address. Past its script's end, it never replies. */
final class ChatServer implements AutoCloseable {
  final List<String> heard = new CopyOnWriteArrayList<>();
  final Semaphore unanswered = new Semaphore(0);

  private final Queue<Map<String, ?>> script = new ConcurrentLinkedQueue<>();
  private final HttpServer server;

  ChatServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  String url() {
    return "http://localhost:" + server.getAddress().getPort() + "/v1";
  }

  void say(String text) {
    script.add(Map.of("content", text));
  }

  void call(String tool, Map<String, String> arguments) {
    var function =
        Map.of("name", tool, "arguments", new JsonMapper().valueToTree(arguments).toString());
    script.add(Map.of("tool_calls", List.of(Map.of("function", function))));
  }

  private void serve(HttpExchange exchange) throws IOException {
    heard.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    Map<String, ?> delta = script.poll();
    if (delta == null) {
      unanswered.release();
      return;
    }
    var event = Map.of("choices", List.of(Map.of("delta", delta, "finish_reason", "stop")));
    try (exchange) {
      exchange.sendResponseHeaders(200, 0);
      String line = "data: " + new JsonMapper().writeValueAsString(event) + "\n\n";
      exchange.getResponseBody().write(line.getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
