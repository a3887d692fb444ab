package dev.tufa.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** An OpenAI-compatible server that judges by words: a filter holds if a text has its last word. */
public final class LoopbackLlm implements AutoCloseable {
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private final ObjectMapper json = new ObjectMapper();
  private final HttpServer server;
  private final AtomicInteger requests = new AtomicInteger();
  private final AtomicInteger items = new AtomicInteger();
  private final AtomicInteger inHand = new AtomicInteger();
  private final AtomicInteger mostAtOnce = new AtomicInteger();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CompletableFuture<Void> asked = new CompletableFuture<>();
  private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);
  private volatile Consumer<List<String>> listener = texts -> {};

  public LoopbackLlm() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/chat/completions", this::reply);
    server.setExecutor(threads);
    server.start();
  }

  /** Connects with this server as the LLM, and as a model hub that has nothing. */
  public Connection connect(Path source, Path scratch, String... settings) throws SQLException {
    String url = TufaDriver.url(List.of(source.toString()), Map.of());
    return new TufaDriver(environment(scratch))
        .connect(url + ";" + String.join(";", settings), null);
  }

  /** The variables by which {@link #connect} does so. */
  public Map<String, String> environment(Path scratch) {
    return Map.of(
        "HF_ENDPOINT",
        address(),
        "TUFA_LLM",
        "openai:loopback",
        "TUFA_LLM_URL",
        address() + "/v1",
        "TUFA_STORE",
        scratch.resolve("store").toString(),
        "TUFA_CACHE",
        scratch.resolve("cache").toString());
  }

  /** Connects with this server as the LLM, no store, and the real embedder in the user's cache. */
  public Connection connectWithEmbedder(Path source, String... others) throws SQLException {
    var settings =
        Map.of(
            "llm",
            "openai:loopback",
            "llm_url",
            address() + "/v1",
            "store",
            "none",
            "small",
            "none");
    return new TufaDriver(Maps.filterKeys(System.getenv(), "HF_ENDPOINT"::equals))
        .connect(
            TufaDriver.url(List.of(source.toString()), settings) + ";" + String.join(";", others),
            null);
  }

  String address() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public int requests() {
    return requests.get();
  }

  int items() {
    return items.get();
  }

  int mostAtOnce() {
    return mostAtOnce.get();
  }

  /** Stops replying, and gives a future that is done once a request is waiting. */
  public CompletableFuture<Void> hang() {
    gate = new CompletableFuture<>();
    return asked;
  }

  /** The listener gets the texts of each request, before it is answered. */
  public void listen(Consumer<List<String>> listener) {
    this.listener = listener;
  }

  public void resume() {
    gate.complete(null);
  }

  private void reply(HttpExchange exchange) throws IOException {
    try (exchange) {
      mostAtOnce.accumulateAndGet(inHand.incrementAndGet(), Math::max);
      JsonNode messages = json.readTree(exchange.getRequestBody()).get("messages");
      JsonNode request = json.readTree(messages.get(messages.size() - 1).get("content").asText());
      requests.incrementAndGet();
      items.addAndGet(request.get("items").size());
      listener.accept(
          request.get("items").valueStream().map(item -> item.path("text").asText()).toList());
      asked.complete(null);
      gate.join();
      var content = json.createObjectNode();
      var answers = content.putArray("answers");
      for (JsonNode item : request.get("items")) {
        if (!item.get("text").asText().contains("unanswerable")) {
          answers.addObject().putPOJO("id", item.get("id")).putPOJO("value", answer(request, item));
        }
      }
      var message = Map.of("role", "assistant", "content", json.writeValueAsString(content));
      byte[] body =
          json.writeValueAsBytes(
              Map.of(
                  "choices", List.of(Map.of("message", message, "finish_reason", "stop")),
                  "usage", Map.of("prompt_tokens", 100, "completion_tokens", 10)));
      inHand.decrementAndGet();
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private static Object answer(JsonNode request, JsonNode item) {
    String text = item.get("text").asText().toLowerCase(Locale.ROOT);
    return switch (request.get("task").asText()) {
      case "filter" -> text.contains(request.get("instruction").asText().replaceAll(".* ", ""));
      case "classify" -> request.get("labels").get(text.length() % request.get("labels").size());
      case "match" -> {
        List<JsonNode> ids = new ArrayList<>();
        for (JsonNode candidate : (item.has("candidates") ? item : request).get("candidates")) {
          String other = candidate.get("text").asText().toLowerCase(Locale.ROOT);
          if (other.contains(text.replaceAll(" .*", ""))) {
            ids.add(candidate.get("id"));
          }
        }
        yield ids;
      }
      case "extract" ->
          request.get("type").asText().matches("(?i)date|time.*|boolean|row.*|.*array")
              ? null
              : NUMBER.matcher(text).results().map(MatchResult::group).findFirst().orElse(null);
      case "score" -> text.length() % 100 / 100.0;
      case "acquire" -> List.of(Map.of("name", "Norway", "capital", "Oslo"));
      case "summarize", "complete", "reason" -> "some words";
      default -> null;
    };
  }

  @Override
  public void close() {
    resume();
    server.stop(0);
    threads.shutdown();
  }
}
