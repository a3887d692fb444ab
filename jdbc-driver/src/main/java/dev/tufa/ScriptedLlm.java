package dev.tufa;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.records.Mapping;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An LLM for tests, which answers from Java functions.
 *
 * <pre>{@code
 * var llm = new ScriptedLlm().means("asks for a refund", text -> text.contains("refund"));
 * }</pre>
 *
 * A {@link Tufa} that is given one ignores the environment and defaults to {@code mode=exact},
 * {@code store=none} and vectors made of words, so it needs no network, download or home folder. A
 * question that is not in the script fails the statement. The functions may run on many threads.
 */
public final class ScriptedLlm implements ChatModel {
  static final ImmutableMap<String, String> ENVIRONMENT =
      ImmutableMap.of(
          "TUFA_MODE", "exact", "TUFA_STORE", "none", "TUFA_SMALL", "none", "TUFA_SEED", "1");

  private static final ImmutableMap<String, String> METHODS =
      ImmutableMap.of(
          "filter",
          "means",
          "match",
          "matches",
          "classify",
          "classify",
          "extract",
          "infer",
          "score",
          "score",
          "summarize",
          "summarize",
          "acquire",
          "acquire",
          "complete",
          "complete");

  private final Map<List<String>, Rule> rules = new ConcurrentHashMap<>();

  /** Answers for a text, given the candidates of a match. */
  private interface Rule {
    @Nullable Object answer(String text, List<String> candidates);
  }

  /** Answers {@code MEANS} with this instruction. */
  @CanIgnoreReturnValue
  public ScriptedLlm means(String instruction, Predicate<String> holds) {
    return add("means", instruction, holds::test);
  }

  /**
   * Answers {@code MATCHES} and {@code RESOLVE}; the default instruction is "refer to the same
   * thing".
   */
  @CanIgnoreReturnValue
  public ScriptedLlm matches(String instruction, BiPredicate<String, String> holds) {
    rules.put(
        List.of("matches", instruction),
        (text, candidates) ->
            IntStream.rangeClosed(1, candidates.size())
                .filter(id -> holds.test(text, candidates.get(id - 1)))
                .toArray());
    return this;
  }

  /** Answers {@code CLASSIFY} with a label, or null. Without BY, its instruction is "". */
  @CanIgnoreReturnValue
  public ScriptedLlm classify(String instruction, Function<String, @Nullable String> label) {
    return add("classify", instruction, label);
  }

  /** Answers {@code INFER} with a value, a list, a record or a map, or null. */
  @CanIgnoreReturnValue
  public ScriptedLlm infer(String instruction, Function<String, ? extends @Nullable Object> value) {
    return add("infer", instruction, value);
  }

  /** Answers {@code SCORE} with a number from 0 to 1. */
  @CanIgnoreReturnValue
  public ScriptedLlm score(String instruction, ToDoubleFunction<String> score) {
    return add("score", instruction, score::applyAsDouble);
  }

  /** Answers {@code SUMMARIZE}, given a group's texts as one. By default: "summarize the texts". */
  @CanIgnoreReturnValue
  public ScriptedLlm summarize(String instruction, UnaryOperator<String> summary) {
    return add("summarize", instruction, summary);
  }

  /** Answers {@code ACQUIRE} with these records or maps. */
  @CanIgnoreReturnValue
  public ScriptedLlm acquire(String instruction, List<?> rows) {
    return add("acquire", instruction, listed -> rows);
  }

  /** Answers {@code AI_COMPLETE}. */
  @CanIgnoreReturnValue
  public ScriptedLlm complete(UnaryOperator<String> reply) {
    return add("complete", "", reply);
  }

  /** Replies to a request of Tufa's. Applications have no need to call this. */
  @Override
  public ChatResponse doChat(ChatRequest chat) {
    try {
      JsonNode request =
          Mapping.JSON.readTree(
              ((TextContent)
                      ((UserMessage) chat.messages().get(chat.messages().size() - 1))
                          .contents()
                          .get(0))
                  .text());
      Rule rule = rule(request.path("task").asText(), request.path("instruction").asText());
      ObjectNode reply = Mapping.JSON.createObjectNode();
      for (JsonNode item : request.path("items")) {
        List<String> candidates =
            (item.has("candidates") ? item : request).path("candidates").findValuesAsText("text");
        reply
            .withArrayProperty("answers")
            .addObject()
            .putPOJO("id", item.get("id"))
            .putPOJO("value", follow(rule, item.path("text").asText(), candidates));
      }
      return ChatResponse.builder()
          .aiMessage(AiMessage.from(Mapping.JSON.writeValueAsString(reply)))
          .build();
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Object follow(Rule rule, String text, List<String> candidates) {
    try {
      return rule.answer(text, candidates);
    } catch (RuntimeException | AssertionError e) {
      throw new TufaException(
          ErrorCode.MODEL_UNAVAILABLE,
          "A function of the ScriptedLlm failed (%s).".formatted(e),
          e);
    }
  }

  private ScriptedLlm add(
      String method, String instruction, Function<String, ? extends @Nullable Object> answer) {
    rules.put(List.of(method, instruction), (text, candidates) -> answer.apply(text));
    return this;
  }

  private Rule rule(String task, String instruction) {
    String method = METHODS.get(task);
    // Rewrites, reasons and names of groups are things that a model may decline to give.
    Rule rule =
        method == null ? (text, candidates) -> null : rules.get(List.of(method, instruction));
    if (rule == null) {
      throw new TufaException(
          ErrorCode.MODEL_UNAVAILABLE,
          "The ScriptedLlm has no answer for this question. Add %s(\"%s\", ...) to it."
              .formatted(method, instruction));
    }
    return rule;
  }
}
