package dev.tufa.models.talk;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.tufa.core.Cancellation;
import dev.tufa.core.model.Llm;
import java.util.List;
import java.util.function.Consumer;

/** A model that holds a conversation and calls tools. Safe for use by many threads. */
public interface Speaker {
  Llm.Profile profile();

  /** The most tokens that history, tools and reply may take together, as far as Tufa knows. */
  default int contextTokens() {
    return Integer.MAX_VALUE;
  }

  /**
   * Takes the model's next turn, riding out rate limits and passing faults of the transport. One
   * that is cancelled after the model began comes back cut off, so that it can be paid for.
   *
   * @param words hears the text of the turn in pieces, as they come
   * @throws TooLong if the history is more than the model takes
   * @throws dev.tufa.core.TufaException if cancelled before that, or if asking again cannot help
   */
  Speech speak(
      List<ChatMessage> history,
      List<ToolSpecification> tools,
      Consumer<String> words,
      Cancellation cancellation);
}
