package dev.tufa.models.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;

/** Ollama's own chat, which streams lines of JSON. */
final class OllamaWire implements Wire {
  /** Room for the tools, a catalog and some dozens of results, which small models all allow. */
  static final int CONTEXT_TOKENS = 32_768;

  private static final String THINKING = "thinking";

  @Override
  public void amend(ObjectNode request, Set<Option> options) {
    request.put("stream", options.contains(Option.STREAM));
    request.withObjectProperty("options").put("num_ctx", CONTEXT_TOKENS);
    // Left to its default, a model that can think does, and its thoughts stay out of the text.
    request.remove("think");
  }

  @Override
  public void restore(ObjectNode turn, JsonNode state) {
    if (state.has(THINKING)) {
      turn.set(THINKING, state.get(THINKING));
    }
  }

  @Override
  public void read(JsonNode event, Draft draft) {
    JsonNode said = event.path("message");
    draft.text.append(said.path("content").asText(""));
    draft.thinking.append(said.path(THINKING).asText(""));
    for (JsonNode call : said.path("tool_calls")) {
      draft
          .begin(-1, call.path("id"), call.at("/function/name"))
          .add(call.at("/function/arguments"));
    }
    if (event.path("done").asBoolean()) {
      draft.end(event.path("done_reason").asText("stop"));
      if (!draft.thinking.isEmpty()) {
        draft.state.put(THINKING, draft.thinking.toString());
      }
    }
    draft.count(Dialect.OLLAMA.usage(event));
  }
}
