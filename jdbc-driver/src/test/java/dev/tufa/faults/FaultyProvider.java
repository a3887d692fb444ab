package dev.tufa.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An OpenAI-compatible server with scripted faults, which counts the good answers that it gives. A
 * filter holds if the text has the instruction, and two texts match if they start with one word.
 */
final class FaultyProvider implements AutoCloseable {
  /** Chooses the fault for a request, counted from 1. It may block, and so hold the reply back. */
  interface Script {
    ProviderFault play(int number, List<String> subjects) throws InterruptedException;
  }

  final Multiset<String> answered = ConcurrentHashMultiset.create();
  final Multiset<ProviderFault> played = ConcurrentHashMultiset.create();
  final Set<Integer> clientPorts = ConcurrentHashMap.newKeySet();
  volatile Script script = (number, subjects) -> ProviderFault.NONE;

  private final ObjectMapper json = new ObjectMapper();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicInteger requests = new AtomicInteger();
  private final HttpServer server;

  FaultyProvider() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/chat/completions", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  int requests() {
    return requests.get();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      clientPorts.add(exchange.getRemoteAddress().getPort());
      JsonNode request =
          json.readTree(
              json.readTree(exchange.getRequestBody()).at("/messages/1/content").asText());
      List<String> subjects = subjects(request);
      ProviderFault fault = script.play(requests.incrementAndGet(), subjects);
      played.add(fault);
      switch (fault) {
        case RATE_LIMIT -> {
          exchange.getResponseHeaders().set("Retry-After", "0");
          send(exchange, 429, error("rate_limit_exceeded"), 0, 0);
        }
        case SPENT_QUOTA -> send(exchange, 429, error("insufficient_quota"), 0, 0);
        case TIME_OUT -> send(exchange, 504, error("timeout"), 0, 0);
        case DROPPED -> throw new IOException("The server hangs up on this.");
        case DROPPED_IN_BODY -> send(exchange, 200, reply(request, fault), 0, 1);
        case ENVELOPE_CUT_OFF -> send(exchange, 200, reply(request, fault), 1, 0);
        default -> {
          if (isGood(fault)) {
            answered.addAll(subjects);
          }
          send(exchange, 200, reply(request, fault), 0, 0);
        }
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean isGood(ProviderFault fault) {
    return fault == ProviderFault.NONE || fault == ProviderFault.REORDERED;
  }

  private static List<String> subjects(JsonNode request) {
    List<String> subjects = new ArrayList<>();
    for (JsonNode item : request.get("items")) {
      String subject = request.get("instruction").asText() + "|" + item.get("text").asText();
      JsonNode candidates = candidates(request, item);
      candidates.forEach(other -> subjects.add(subject + "|" + other.get("text").asText()));
      if (candidates.isEmpty()) {
        subjects.add(subject);
      }
    }
    return subjects;
  }

  private static JsonNode candidates(JsonNode request, JsonNode item) {
    return (item.has("candidates") ? item : request).path("candidates");
  }

  private Object reply(JsonNode request, ProviderFault fault) throws IOException {
    List<Object> answers = new ArrayList<>();
    for (JsonNode item : request.get("items")) {
      int id = item.get("id").asInt() - (fault == ProviderFault.OTHER_IDS ? 1 : 0);
      answers.add(Map.of("id", id, "value", value(request, item, isGood(fault))));
      if (fault == ProviderFault.REPEATED_IDS) {
        answers.add(Map.of("id", id, "value", value(request, item, false)));
      }
    }
    String content =
        json.writeValueAsString(
            Map.of("answers", fault == ProviderFault.REORDERED ? Lists.reverse(answers) : answers));
    String ending =
        switch (fault) {
          case CUT_OFF -> "length";
          case REFUSED -> "content_filter";
          default -> "stop";
        };
    var message = Map.of("role", "assistant", "content", content);
    return Map.of("choices", List.of(Map.of("message", message, "finish_reason", ending)));
  }

  private static Object value(JsonNode request, JsonNode item, boolean right) {
    String text = item.get("text").asText();
    if (request.get("task").asText().equals("filter")) {
      return text.contains(request.get("instruction").asText()) == right;
    }
    List<JsonNode> ids = new ArrayList<>();
    for (JsonNode other : candidates(request, item)) {
      if (other.get("text").asText().startsWith(text.replaceAll(" .*", " ")) == right) {
        ids.add(other.get("id"));
      }
    }
    return ids;
  }

  private static Object error(String code) {
    return Map.of("error", Map.of("message", "Not now.", "code", code));
  }

  /** Leaves so many bytes off the body, and promises so many that never come. */
  private void send(HttpExchange exchange, int status, Object body, int leftOff, int owed)
      throws IOException {
    byte[] bytes = json.writeValueAsBytes(body);
    exchange.sendResponseHeaders(status, bytes.length - leftOff + owed);
    exchange.getResponseBody().write(bytes, 0, bytes.length - leftOff);
    exchange.getResponseBody().close();
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
