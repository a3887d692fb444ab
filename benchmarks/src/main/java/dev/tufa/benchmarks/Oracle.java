package dev.tufa.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the stand-in LLM knows: the answers to one task. */
record Oracle(String task, Answers answers) implements StandIn.Knowledge {
  /** Gives the value for an item's text, and throws for a text that the data does not have. */
  interface Answers {
    @Nullable Object about(String text, JsonNode candidates);
  }

  @Override
  public Optional<Answers> of(String asked, String instruction) {
    return Optional.of(answers).filter(known -> asked.equals(task));
  }
}
