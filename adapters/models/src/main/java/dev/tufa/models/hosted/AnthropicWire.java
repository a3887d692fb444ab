package dev.tufa.models.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;

/** Anthropic's messages. Signed blocks of thinking go back as they came. */
final class AnthropicWire implements Wire {
  private static final String BLOCKS = "thinking";

  @Override
  public void amend(ObjectNode request, Set<Option> options) {
    request.put("stream", options.contains(Option.STREAM));
  }

  @Override
  public void restore(ObjectNode turn, JsonNode state) {
    ArrayNode content = turn.withArrayProperty("content");
    int place = 0;
    for (JsonNode block : state.path(BLOCKS)) {
      if (block.has("data") || !block.path("signature").asText("").isEmpty()) {
        content.insert(place++, block);
      }
    }
  }

  @Override
  public void read(JsonNode event, Draft draft) {
    int place = Json.wholeNumber(event.path("index")).orElse(-1);
    switch (event.path("type").asText("")) {
      case "message_start" -> draft.count(Dialect.ANTHROPIC.usage(event.path("message")));
      case "content_block_start" -> begin(event.path("content_block"), place, draft);
      case "content_block_delta" -> extend(event.path("delta"), place, draft);
      case "message_delta" -> draft.end(Dialect.ANTHROPIC.ending(event.path("delta")));
      default -> {
        event.path("content").forEach(block -> begin(block, -1, draft));
        draft.end(Dialect.ANTHROPIC.ending(event));
      }
    }
    draft.count(Dialect.ANTHROPIC.usage(event));
  }

  private static void begin(JsonNode block, int place, Draft draft) {
    switch (block.path("type").asText("")) {
      case "tool_use" -> {
        Draft.Call call = draft.begin(place, block.path("id"), block.path("name"));
        if (!block.path("input").isEmpty()) {
          call.add(block.path("input"));
        }
      }
      case "thinking", "redacted_thinking" -> draft.state.withArrayProperty(BLOCKS).add(block);
      default -> draft.text.append(block.path("text").asText(""));
    }
  }

  private static void extend(JsonNode delta, int place, Draft draft) {
    draft.text.append(delta.path("text").asText(""));
    draft.thinking.append(delta.path("thinking").asText(""));
    draft.calls.stream()
        .filter(call -> call.place == place)
        .forEach(call -> call.add(delta.path("partial_json")));
    JsonNode blocks = draft.state.path(BLOCKS);
    if (blocks.path(blocks.size() - 1) instanceof ObjectNode block) {
      for (String field : Set.of("thinking", "signature")) {
        if (delta.has(field)) {
          block.put(field, block.path(field).asText("") + delta.path(field).asText(""));
        }
      }
    }
  }
}
