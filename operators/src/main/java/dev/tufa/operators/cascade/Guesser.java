package dev.tufa.operators.cascade;

import java.util.List;

/** The cheap tiers of a cascade. Nothing that they say is trusted: it only steers the asking. */
public interface Guesser {
  /** Learns from the oracle's answers so far, and offers one or more ways to guess the rest. */
  List<Guesses> learn();

  /** Whether two rows are so alike that an answer for one teaches all that the other would. */
  boolean alike(int row, int other);

  /** A way to guess, which may lean towards one kind of mistake. */
  interface Guesses {
    int label(int row);

    /** The likeliest label for the row other than this one. */
    int alternative(int row, int label);

    double chanceWrong(int row, int label);

    /** How much this way of guessing minds giving the label wrongly. */
    double regret(int label);
  }
}
