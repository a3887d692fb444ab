package dev.tufa.cost;

/**
 * How a cascade's guesses get better as it asks.
 *
 * @param errors the share of texts that are guessed wrong after about {@link #KNOWN_AT} answers
 */
public record LearningCurve(double errors) {
  /** The size of a pilot. */
  private static final double KNOWN_AT = 150;

  /** Errors fall with this power of the answers. */
  private static final double DECAY = 0.2;

  /** The share of the errors that the guesser is sure of, so that only chance finds them. */
  private static final double UNDOUBTED = 0.15;

  /** Before any answer: a filter's errors are a part of its rarer kind of row. */
  public static Range usualErrorsOfFilter(double selectivity) {
    return new Range(0, 0.4, 1).times(Math.min(selectivity, 1 - selectivity));
  }

  /** Before any answer: the more labels, the more errors. */
  public static Range usualErrorsOfClassify(int labels) {
    return new Range(0, 0.12, 0.25).times(StrictMath.log(labels + 1.0)).min(Range.of(0.7));
  }

  /** From a guesser's own doubts after a pilot, which can be well off either way. */
  public static Range errorsShown(double doubts) {
    return new Range(0.5, 1, 2).times(doubts).min(Range.of(0.7));
  }

  /**
   * The wrong guesses that are left once the most doubtful texts have been asked about. It takes
   * the margins as evenly spread near the boundary, and the chance of error as logistic in them.
   */
  double wrong(double texts, double asked) {
    if (errors <= 0) {
      return 0;
    }
    double rate = errors * StrictMath.pow(KNOWN_AT / Math.max(KNOWN_AT, asked), DECAY);
    double depth = asked / texts / rate;
    double doubted = StrictMath.log1p(StrictMath.pow(2, -depth)) / StrictMath.log(2);
    return (texts - asked) * rate * (UNDOUBTED + (1 - UNDOUBTED) * doubted);
  }
}
