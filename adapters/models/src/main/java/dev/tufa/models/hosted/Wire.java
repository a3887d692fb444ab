package dev.tufa.models.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;

/**
 * How a provider streams a turn. LangChain4j writes the request, but its readers throw on malformed
 * arguments and drop what some providers want back, so replies are read here.
 */
sealed interface Wire permits OpenAiWire, AnthropicWire, GeminiWire, OllamaWire {
  static Wire of(Dialect dialect) {
    return switch (dialect) {
      case OPENAI -> new OpenAiWire();
      case ANTHROPIC -> new AnthropicWire();
      case GEMINI -> new GeminiWire();
      case OLLAMA -> new OllamaWire();
    };
  }

  default String url(String unstreamed, Set<Option> options) {
    return unstreamed;
  }

  /** Makes a request as LangChain4j wrote it into one for an agent's turn. */
  void amend(ObjectNode request, Set<Option> options);

  /** Puts a draft's state back into its turn in a request. It is missing if another model spoke. */
  void restore(ObjectNode turn, JsonNode state);

  /** Takes in one event of a stream, or a reply that came whole. */
  void read(JsonNode event, Draft draft);
}
