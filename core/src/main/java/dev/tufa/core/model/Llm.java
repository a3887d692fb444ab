package dev.tufa.core.model;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import java.util.List;

/** The model whose answers are, by definition, the right ones. Safe for use by many threads. */
public interface Llm {
  /** What can be known without loading the model, needing a key or using the network. */
  Profile profile();

  /**
   * Refuses a question that is beyond the model, as {@link #ask} would, but before any download.
   *
   * @throws TufaException that says to name a stronger model
   */
  default void checkAble(Question question) {}

  /** Refuses likewise if the model is known not to take images. */
  default void checkSight() {}

  /** Whether it is worth asking for a {@link Question.Rewrite} or a {@link Question.Decompose}. */
  default boolean proposesRewrites() {
    return false;
  }

  /** Hears that requests may come soon. It returns at once, and uses neither key nor network. */
  default void warmUp() {}

  /**
   * Gets ready to answer, as by downloading or by checking for a key. Callers do this before their
   * first request; doing it again is free.
   */
  default void prepare(Progress progress, Cancellation cancellation) {}

  /**
   * Sends one request and waits for its reply, riding out passing faults of the transport. Whatever
   * the model left unanswered comes back as {@link Answer.Failed}, for the caller to ask again.
   *
   * @throws RateLimited if the provider wants fewer requests
   * @throws TufaException if asking again cannot help: a bad key, a spent quota, an outage
   */
  Reply ask(Request request) throws InterruptedException;

  /** What holds all the statements that use this model to one limit of concurrency. */
  default Lanes lanes() {
    return new Lanes();
  }

  /**
   * A model's name and limits.
   *
   * @param id provider, endpoint if not the provider's own, and model: its name in the store
   * @param name as in the {@code llm} setting
   * @param free whether it runs on the user's machine, so that tokens cost no money
   * @param maxItems items in one request
   * @param maxCandidates candidates for one item
   * @param maxTokens tokens of texts and labels that make a request full; a longer text goes alone
   * @param overheadTokens tokens that each request takes besides its question and its items
   * @param maxConcurrency requests that it can usefully have in flight
   */
  record Profile(
      String id,
      String name,
      boolean free,
      int maxItems,
      int maxCandidates,
      int maxTokens,
      int overheadTokens,
      int maxConcurrency) {}

  /** One question about several texts. */
  record Request(Question question, List<Item> items) {
    /** Each item is one judgment, or one for each of its candidates. */
    public int judgments() {
      return items.stream().mapToInt(item -> Math.max(1, item.candidates().size())).sum();
    }
  }

  /** A text, which may hold tickets of images, and for a match the texts to compare it with. */
  record Item(String text, List<String> candidates) {
    public Item(String text) {
      this(text, List.of());
    }
  }

  /** One answer for each judgment of the request: item by item, and candidate by candidate. */
  record Reply(List<Answer> answers, Usage usage) {}
}
