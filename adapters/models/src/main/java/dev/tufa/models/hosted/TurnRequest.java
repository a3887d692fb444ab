package dev.tufa.models.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The HTTP request for a turn: what LangChain4j would send, amended by the provider's wire. */
record TurnRequest(String url, Map<String, List<String>> headers, String body) {
  static TurnRequest of(
      Endpoint endpoint,
      Dialect dialect,
      Set<Option> options,
      List<ChatMessage> history,
      List<ToolSpecification> tools) {
    var chat =
        ChatRequest.builder()
            .messages(history.stream().map(TurnRequest::sendable).toList())
            .toolSpecifications(tools)
            .build();
    TurnRequest written = written(endpoint, dialect, options, chat);
    var body = (ObjectNode) Json.read(written.body());
    Wire wire = Wire.of(dialect);
    Iterator<ChatMessage> spoken = history.stream().filter(AiMessage.class::isInstance).iterator();
    for (JsonNode turn : body.path(body.has("contents") ? "contents" : "messages")) {
      if (turn.path("role").asText().matches("assistant|model")) {
        Object state = ((AiMessage) spoken.next()).attributes().get(stateKey(endpoint));
        wire.restore((ObjectNode) turn, Json.read(Objects.toString(state, "")));
      }
    }
    wire.amend(body, options);
    return new TurnRequest(wire.url(written.url(), options), written.headers(), body.toString());
  }

  /** The attribute of a message that holds its draft's state, which only that model can read. */
  static String stateKey(Endpoint endpoint) {
    return "state of " + endpoint.name();
  }

  private static TurnRequest written(
      Endpoint endpoint, Dialect dialect, Set<Option> options, ChatRequest chat) {
    List<TurnRequest> caught = new ArrayList<>();
    Sender catcher =
        (url, headers, body) -> {
          caught.add(new TurnRequest(url, headers, body));
          throw new IllegalStateException("The request is only written here.");
        };
    try {
      dialect.model(endpoint, new Exchange(catcher), options, Dialect.OUTPUT_TOKENS).chat(chat);
    } catch (RuntimeException e) {
      if (caught.isEmpty()) {
        throw e;
      }
    }
    return caught.get(0);
  }

  /** Providers refuse a history that has an empty turn, or arguments that are not an object. */
  private static ChatMessage sendable(ChatMessage message) {
    if (!(message instanceof AiMessage turn)) {
      return message;
    }
    boolean silent = turn.text() == null || turn.text().isBlank();
    return AiMessage.builder()
        .text(!silent ? turn.text() : turn.hasToolExecutionRequests() ? null : "(nothing)")
        .toolExecutionRequests(
            turn.toolExecutionRequests().stream().map(TurnRequest::sendable).toList())
        .build();
  }

  private static ToolExecutionRequest sendable(ToolExecutionRequest call) {
    String arguments = Objects.requireNonNullElse(call.arguments(), "{}");
    return call.toBuilder()
        .arguments(
            Json.read(arguments).isObject()
                ? arguments
                : JsonNodeFactory.instance.objectNode().put("malformed", arguments).toString())
        .build();
  }
}
