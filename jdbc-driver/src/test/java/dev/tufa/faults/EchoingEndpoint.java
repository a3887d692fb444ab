package dev.tufa.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A model of any provider that says back the credentials it was sent. A word in the request, such
 * as {@code as-400}, chooses where.
 */
final class EchoingEndpoint implements AutoCloseable {
  static final List<String> WAYS =
      List.of("as-400", "as-401", "as-404", "as-413", "as-prose", "as-ending", "as-answer");

  private final ObjectMapper json = new ObjectMapper();
  private final HttpServer server;
  private volatile String lastHeard = "";

  EchoingEndpoint() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::reply);
    server.start();
  }

  String host() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  String lastHeard() {
    return lastHeard;
  }

  private void reply(HttpExchange exchange) throws IOException {
    try (exchange) {
      String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      String way = WAYS.stream().filter(request::contains).findFirst().orElse("as-401");
      String heard = credentials(exchange);
      lastHeard = heard;
      boolean fails = way.matches("as-\\d+");
      String answer =
          json.writeValueAsString(Map.of("answers", List.of(Map.of("id", 1, "value", heard))));
      byte[] body =
          json.writeValueAsBytes(
              fails
                  ? Map.of("error", Map.of("message", "no use: " + heard))
                  : inEveryProtocol(
                      way.equals("as-prose") ? heard : answer,
                      way.equals("as-ending") ? heard : "STOP"));
      exchange.getResponseHeaders().set("Connection", "close");
      exchange.sendResponseHeaders(fails ? Integer.parseInt(way.substring(3)) : 200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private static String credentials(HttpExchange exchange) {
    List<String> heard = new ArrayList<>();
    Optional.ofNullable(exchange.getRequestURI().getQuery()).ifPresent(heard::add);
    for (String header : List.of("Authorization", "x-api-key", "x-goog-api-key")) {
      for (String value : exchange.getRequestHeaders().getOrDefault(header, List.of())) {
        heard.add(value);
        if (value.startsWith("Basic ")) {
          heard.add(new String(Base64.getDecoder().decode(value.substring(6)), UTF_8));
        }
      }
    }
    return String.join(" and ", heard);
  }

  private static Map<String, Object> inEveryProtocol(String text, String ending) {
    var message = Map.of("role", "assistant", "content", text);
    var parts = Map.of("role", "model", "parts", List.of(Map.of("text", text)));
    return Map.of(
        "choices", List.of(Map.of("message", message, "finish_reason", ending)),
        "content", List.of(Map.of("type", "text", "text", text)),
        "stop_reason", ending,
        "candidates", List.of(Map.of("content", parts, "finishReason", ending)),
        "usageMetadata", Map.of("promptTokenCount", 1),
        "usage", Map.of("input_tokens", 1),
        "message", message,
        "done_reason", ending,
        "done", true);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
