package dev.tufa.models.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.tufa.core.meter.Usage;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What differs between the providers' protocols. LangChain4j's own retries are off in each. */
enum Dialect {
  OPENAI {
    @Override
    ChatModel model(Endpoint endpoint, Exchange exchange, Set<Option> options, int room) {
      // A model that takes no temperature reasons first, and its limit must leave room for that.
      int limit = options.contains(Option.TEMPERATURE) ? room : 4 * room;
      return OpenAiChatModel.builder()
          .httpClientBuilder(exchange)
          .baseUrl(endpoint.address())
          .apiKey(endpoint.key().orElse(null))
          .modelName(endpoint.name().model())
          .strictJsonSchema(true)
          .temperature(temperature(options))
          .maxCompletionTokens(options.contains(Option.OUTPUT_LIMIT) ? limit : null)
          .maxRetries(0)
          .build();
    }

    @Override
    Usage usage(JsonNode reply) {
      JsonNode usage = reply.path("usage");
      return new Usage(sum(usage, "prompt_tokens"), sum(usage, "completion_tokens"));
    }

    @Override
    String ending(JsonNode reply) {
      return reply.at("/choices/0/message/refusal").asText("").isEmpty()
          ? reply.at("/choices/0/finish_reason").asText("")
          : "refusal";
    }
  },

  ANTHROPIC {
    @Override
    ChatModel model(Endpoint endpoint, Exchange exchange, Set<Option> options, int room) {
      return AnthropicChatModel.builder()
          .httpClientBuilder(exchange)
          .baseUrl(endpoint.address())
          .apiKey(
              endpoint.key().orElse("none")) // LangChain4j wants one even if the server does not.
          .modelName(endpoint.name().model())
          .temperature(temperature(options))
          .maxTokens(options.contains(Option.OUTPUT_LIMIT) ? 2 * room : OUTPUT_TOKENS)
          .maxRetries(0)
          .build();
    }

    @Override
    Usage usage(JsonNode reply) {
      JsonNode usage = reply.path("usage");
      return new Usage(
          sum(usage, "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"),
          sum(usage, "output_tokens"));
    }

    @Override
    String ending(JsonNode reply) {
      return reply.path("stop_reason").asText("");
    }
  },

  GEMINI {
    @Override
    ChatModel model(Endpoint endpoint, Exchange exchange, Set<Option> options, int room) {
      return GoogleAiGeminiChatModel.builder()
          .httpClientBuilder(exchange)
          .baseUrl(endpoint.address())
          .apiKey(endpoint.key().orElse(null))
          .modelName(endpoint.name().model())
          .temperature(temperature(options))
          .maxOutputTokens(options.contains(Option.OUTPUT_LIMIT) ? 2 * room : null)
          .maxRetries(0)
          .build();
    }

    @Override
    Usage usage(JsonNode reply) {
      JsonNode usage = reply.path("usageMetadata");
      return new Usage(
          sum(usage, "promptTokenCount"), sum(usage, "candidatesTokenCount", "thoughtsTokenCount"));
    }

    @Override
    String ending(JsonNode reply) {
      return reply
          .at("/promptFeedback/blockReason")
          .asText(reply.at("/candidates/0/finishReason").asText(""));
    }
  },

  OLLAMA {
    @Override
    ChatModel model(Endpoint endpoint, Exchange exchange, Set<Option> options, int room) {
      return OllamaChatModel.builder()
          .httpClientBuilder(exchange)
          .baseUrl(endpoint.address())
          .customHeaders(
              endpoint.key().map(key -> Map.of("Authorization", "Bearer " + key)).orElse(Map.of()))
          .modelName(endpoint.name().model())
          .temperature(temperature(options))
          // Left to itself, Ollama has a small context and silently drops what does not fit.
          .truncate(false)
          // Its context is the same for every question, as a change makes it reload the model.
          .numCtx(2 * OUTPUT_TOKENS)
          .numPredict(OUTPUT_TOKENS)
          .think(false)
          .maxRetries(0)
          .build();
    }

    @Override
    Usage usage(JsonNode reply) {
      return new Usage(sum(reply, "prompt_eval_count"), sum(reply, "eval_count"));
    }

    @Override
    String ending(JsonNode reply) {
      return reply.path("done_reason").asText("");
    }
  };

  /** Ample for a full request's short answers, and a bound on the bill for a model that runs on. */
  static final int OUTPUT_TOKENS = 4_096;

  /** A model that may write at least {@code room} tokens, if its provider allows as many. */
  abstract ChatModel model(Endpoint endpoint, Exchange exchange, Set<Option> options, int room);

  /** The tokens billed, thinking included; zero where the reply does not say. */
  abstract Usage usage(JsonNode reply);

  /** Why the model stopped, in the provider's own word; LangChain4j knows only some of them. */
  abstract String ending(JsonNode reply);

  private static @Nullable Double temperature(Set<Option> options) {
    return options.contains(Option.TEMPERATURE) ? 0.0 : null;
  }

  private static long sum(JsonNode counts, String... names) {
    return Stream.of(names)
        .mapToLong(name -> Math.max(0, Json.wholeNumber(counts.path(name)).orElse(0)))
        .sum();
  }
}
