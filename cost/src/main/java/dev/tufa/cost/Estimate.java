package dev.tufa.cost;

/** What some work is expected to take. The dollars are those of its tokens alone. */
public record Estimate(Range judgments, Range tokens, Range dollars, Range seconds) {
  public static final Estimate NONE = new Estimate(Range.ZERO, Range.ZERO, Range.ZERO, Range.ZERO);

  /** The low end of the first, the likeliest of the second and the high end of the third. */
  public static Estimate between(Estimate least, Estimate likeliest, Estimate most) {
    return least
        .times(new Range(1, 0, 0))
        .plus(likeliest.times(new Range(0, 1, 0)))
        .plus(most.times(new Range(0, 0, 1)));
  }

  public Estimate plus(Estimate other) {
    return new Estimate(
        judgments.plus(other.judgments),
        tokens.plus(other.tokens),
        dollars.plus(other.dollars),
        seconds.plus(other.seconds));
  }

  public Estimate times(Range factor) {
    return new Estimate(
        judgments.times(factor),
        tokens.times(factor),
        dollars.times(factor),
        seconds.times(factor));
  }
}
