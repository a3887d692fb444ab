package dev.tufa.agent.event;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/**
 * A tool call as the model made it.
 *
 * @param id unique in its conversation
 * @param arguments meant to be JSON, but may be anything
 */
public record ToolCall(String id, String tool, String arguments) {
  /** The arguments, if they are a JSON object. */
  public Optional<JsonNode> json() {
    try {
      return Optional.of(Events.JSON.readTree(arguments)).filter(JsonNode::isObject);
    } catch (JsonProcessingException malformed) {
      return Optional.empty();
    }
  }
}
