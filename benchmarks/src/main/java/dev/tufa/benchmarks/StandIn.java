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
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** An OpenAI-compatible server on loopback. It answers from labels, and keeps its own counts. */
final class StandIn implements AutoCloseable {
  private static final int CHARACTERS_PER_TOKEN = 4;
  private static final int BACKLOG = 256;
  private static final JsonMapper JSON = new JsonMapper();

  private final Knowledge knowledge;
  private final HttpServer server;
  private final AtomicLong judgments = new AtomicLong();
  private final AtomicLong tokens = new AtomicLong();

  /** The answers to a task with an instruction, if the labels give them. */
  interface Knowledge {
    Optional<Oracle.Answers> of(String task, String instruction);
  }

  StandIn(Knowledge knowledge) throws IOException {
    this.knowledge = knowledge;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
    server.createContext("/v1/chat/completions", this::handle);
    server.start();
  }

  String url() {
    String host = InetAddresses.toUriString(server.getAddress().getAddress());
    return "http://" + host + ":" + server.getAddress().getPort() + "/v1";
  }

  long judgments() {
    return judgments.get();
  }

  long tokens() {
    return tokens.get();
  }

  private void handle(HttpExchange exchange) throws IOException {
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
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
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
  }
}
