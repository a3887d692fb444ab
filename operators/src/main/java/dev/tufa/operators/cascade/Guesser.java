package dev.tufa.operators.cascade;

import com.google.common.primitives.ImmutableIntArray;
import dev.tufa.core.Cancellation;
import dev.tufa.operators.audit.Rest;
import java.util.List;
import java.util.Optional;

/** The cheap tiers of a cascade. Nothing that they say is trusted: it only steers the asking. */
public interface Guesser {
  /** Learns from the oracle's answers so far, and offers one or more ways to guess the rest. */
  List<Guesses> learn();

  /** The same during an audit, where only the doubts can still change. */
  default List<Guesses> review() {
    return learn();
  }

  /** May get ready in the background, until the result is closed. */
  default Cancellation.Registration warm() {
    return () -> {};
  }

  /** Whether two rows are so alike that an answer for one teaches all that the other would. */
  boolean alike(int row, int other);

  /**
   * Offers a dearer tier the doubtful rows before the LLM gets them. It is never called after the
   * freeze, and is called again at once, with a new forecast, for as long as it returns true.
   *
   * @return whether the guesses may have changed
   */
  default boolean consult(Forecast forecast) {
    return false;
  }

  /**
   * What is expected of the LLM if the guesses stay as they are.
   *
   * @param answered the rows that it has settled
   * @param doubtful the others, most doubtful first
   * @param worthAsking how many of those it would be asked about outright
   * @param cost those rows and the audit's draws
   */
  record Forecast(int answered, ImmutableIntArray doubtful, int worthAsking, double cost) {}

  /** A way to guess, which may lean towards one kind of mistake. */
  interface Guesses {
    int label(int row);

    /** The likeliest label for the row other than this one. */
    int alternative(int row, int label);

    double chanceWrong(int row, int label);

    /** How much this way of guessing minds giving the label wrongly. */
    double regret(int label);

    /** The rows that the engine holds, guessed in this way. Learning may have fetched some. */
    default Optional<Rest> rest() {
      return Optional.empty();
    }
  }
}
