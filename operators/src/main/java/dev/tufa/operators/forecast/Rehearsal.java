package dev.tufa.operators.forecast;

import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.cascade.Guesser;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The cascade's own guesser, tried on a bounded sample with the answers that there are. */
final class Rehearsal {
  /** Answers from which a guesser's doubts say something. */
  static final int FEWEST_ANSWERS = 100;

  private static final int MOST_ANSWERED = 400;
  private static final int MOST_OPEN = 300;

  private Rehearsal() {}

  /** The first answered rows of a random order, and the first open ones. */
  static DistinctRows sample(DistinctRows input, int[] order, IntPredicate answered) {
    return input.only(
        IntStream.concat(
                Arrays.stream(order).filter(answered).limit(MOST_ANSWERED),
                Arrays.stream(order).filter(answered.negate()).limit(MOST_OPEN))
            .toArray());
  }

  /** The share of these rows that the guesser expects to get wrong. */
  static double doubts(Guesser.Guesses guesses, int[] rows) {
    return Arrays.stream(rows)
        .mapToDouble(row -> guesses.chanceWrong(row, guesses.label(row)))
        .average()
        .orElse(0);
  }
}
