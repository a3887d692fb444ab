package dev.tufa.cost;

/**
 * How a cascade's guesses get better as it asks.
 *
 * @param errors the share of texts that are guessed wrong after about {@link #KNOWN_AT} answers
 * @param labels 2 for a filter
 */
public record LearningCurve(double errors, int labels) {
  private static final double KNOWN_AT = 150;

  /** Up to so many stored answers are taken for a pilot's, which were chosen at random. */
  private static final double PILOT = 200;

  /** Errors fall with this power of the answers. */
  private static final double DECAY = 0.2;

  /** With many labels most errors come of too few examples, and so fall faster. */
  private static final double DECAY_BY_LABELS = 0.08;

  /** The share of the errors that the guesser is sure of, so that only chance finds them. */
  private static final double UNDOUBTED = 0.15;

  /** Before any answer: a filter's errors are a part of its rarer kind of row. */
  public static Range usualErrorsOfFilter(double selectivity) {
    return new Range(0, 0.4, 1).times(Math.min(selectivity, 1 - selectivity));
  }

  /** Before any answer: the more labels, the more errors. */
  public static Range usualErrorsOfClassify(int labels) {
    return new Range(0, 0.08, 0.25).times(StrictMath.log(labels + 1.0)).min(Range.of(0.7));
  }

  /** From a guesser's own doubts after a pilot, which tend to be too few, and can be well off. */
  public static Range errorsShown(double doubts) {
    return new Range(0.5, 1.2, 3).times(doubts).plus(new Range(0, 0.003, 0.02)).min(Range.of(0.7));
  }

  /**
   * The wrong guesses that are left once the most doubtful texts have been asked about. It takes
   * the margins as evenly spread near the boundary, and the chance of error as logistic in them.
   *
   * @param stored those of the asked texts that had answers before
   */
  double wrong(double texts, double asked, double stored) {
    if (errors <= 0) {
      return 0;
    }
    double decay = DECAY + DECAY_BY_LABELS * StrictMath.log(Math.max(1, labels / 2.0));
    double rate = errors * StrictMath.pow(KNOWN_AT / Math.max(KNOWN_AT, asked), decay);
    double depth = (asked - Math.min(stored, PILOT)) / texts / rate;
    double doubted = StrictMath.log1p(StrictMath.pow(2, -depth)) / StrictMath.log(2);
    return (texts - asked) * rate * (UNDOUBTED + (1 - UNDOUBTED) * doubted);
  }
}
