package dev.tufa.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** An OpenAI-compatible server on loopback. It answers from labels, and keeps its own counts. */
public final class StandIn implements AutoCloseable {
  private static final int CHARACTERS_PER_TOKEN = 4;
  private static final int BACKLOG = 256;
  private static final JsonMapper JSON = new JsonMapper();

  private final Knowledge knowledge;
  private final Duration latency;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicLong requests = new AtomicLong();
  private final AtomicLong judgments = new AtomicLong();
  private final AtomicLong tokens = new AtomicLong();

  /** The answers to a task with an instruction, if the labels give them. */
  public interface Knowledge {
    Optional<Oracle.Answers> of(String task, String instruction);
  }

  StandIn(Knowledge knowledge) throws IOException {
    this(knowledge, Duration.ZERO);
  }

  /** Each reply leaves the latency after its request came, however many are in flight. */
  public StandIn(Knowledge knowledge, Duration latency) throws IOException {
    this.knowledge = knowledge;
    this.latency = latency;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
    server.createContext("/v1/chat/completions", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  public String url() {
    String host = InetAddresses.toUriString(server.getAddress().getAddress());
    return "http://" + host + ":" + server.getAddress().getPort() + "/v1";
  }

  public long requests() {
    return requests.get();
  }

  public long judgments() {
    return judgments.get();
  }

  long tokens() {
    return tokens.get();
  }

  private void handle(HttpExchange exchange) throws IOException {
    long due = System.nanoTime() + latency.toNanos();
    requests.incrementAndGet();
    try (exchange) {
      int status = 200;
      JsonNode reply;
      try {
        reply = reply(JSON.readTree(exchange.getRequestBody()));
      } catch (RuntimeException e) {
        // Tufa stops at this status, so no figure can rest on a made-up answer.
        status = 400;
        reply = JSON.createObjectNode().put("error", "The stand-in failed: " + e.getMessage());
      }
      byte[] body = JSON.writeValueAsBytes(reply);
      TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  private JsonNode reply(JsonNode body) throws IOException {
    String user = body.at("/messages/1/content").asText();
    String content = JSON.writeValueAsString(answers(JSON.readTree(user)));
    long input =
        tokensIn(body.at("/messages/0/content").asText() + user + body.path("response_format"));
    long output = tokensIn(content);
    tokens.addAndGet(input + output);
    ObjectNode reply = JSON.createObjectNode();
    reply
        .putArray("choices")
        .addObject()
        .put("finish_reason", "stop")
        .putObject("message")
        .put("role", "assistant")
        .put("content", content);
    reply.putObject("usage").put("prompt_tokens", input).put("completion_tokens", output);
    return reply;
  }

  private JsonNode answers(JsonNode request) {
    Optional<Oracle.Answers> known =
        knowledge.of(request.path("task").asText(), request.path("instruction").asText());
    ObjectNode answers = JSON.createObjectNode();
    for (JsonNode item : request.path("items")) {
      JsonNode candidates = (item.has("candidates") ? item : request).path("candidates");
      judgments.addAndGet(Math.max(1, candidates.size()));
      answers
          .withArrayProperty("answers")
          .addObject()
          .put("id", item.path("id").asInt())
          .putPOJO(
              "value",
              known
                  .map(labels -> labels.about(item.path("text").asText(), candidates))
                  .orElse(null));
    }
    return answers;
  }

  private static long tokensIn(String text) {
    return (text.length() + CHARACTERS_PER_TOKEN - 1L) / CHARACTERS_PER_TOKEN;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
