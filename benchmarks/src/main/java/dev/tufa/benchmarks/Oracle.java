package dev.tufa.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** What the stand-in LLM knows: the answers to one task. */
public record Oracle(String task, Answers answers) implements StandIn.Knowledge {
  /** Gives the value for an item's text, and throws for a text that the data does not have. */
  public interface Answers {
    @Nullable Object about(String text, JsonNode candidates);
  }

  public static Oracle matcher(BiPredicate<String, String> match) {
    return new Oracle(
        "match",
        (asked, candidates) ->
            Streams.stream(candidates)
                .filter(candidate -> match.test(asked, candidate.path("text").asText()))
                .<JsonNode>map(candidate -> candidate.path("id"))
                .toList());
  }

  @Override
  public Optional<Answers> of(String asked, String instruction) {
    return Optional.of(answers).filter(known -> asked.equals(task));
  }
}
