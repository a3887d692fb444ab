package dev.tufa.cost;

import java.util.function.DoubleUnaryOperator;

/** A figure that is not known for sure: the least it may be, the likeliest and the most. */
public record Range(double low, double likely, double high) {
  public static final Range ZERO = of(0);
  public static final Range ONE = of(1);

  /** A share of which nothing is known. */
  public static final Range ANY_SHARE = new Range(0, 0.5, 1);

  /** Standard deviations for 95% confidence. */
  private static final double Z = 1.96;

  public static Range of(double exact) {
    return new Range(exact, exact, exact);
  }

  /** The range that holds the likeliest figure and both of the others. */
  public static Range around(double low, double likely, double high) {
    return new Range(Math.min(low, likely), likely, Math.max(high, likely));
  }

  /** A share that was measured on a random sample, with Wilson's interval. */
  public static Range ofShare(double hits, double trials) {
    double centre = (hits + Z * Z / 2) / (trials + Z * Z);
    double spread =
        Z / (trials + Z * Z) * Math.sqrt(hits * (trials - hits) / Math.max(1, trials) + Z * Z / 4);
    return new Range(
        Math.max(0, centre - spread), (hits + 0.5) / (trials + 1), Math.min(1, centre + spread));
  }

  public Range plus(Range other) {
    return new Range(low + other.low, likely + other.likely, high + other.high);
  }

  public Range times(Range other) {
    return new Range(low * other.low, likely * other.likely, high * other.high);
  }

  public Range times(double factor) {
    return times(of(factor));
  }

  public Range min(Range other) {
    return new Range(
        Math.min(low, other.low), Math.min(likely, other.likely), Math.min(high, other.high));
  }

  public Range max(Range other) {
    return new Range(
        Math.max(low, other.low), Math.max(likely, other.likely), Math.max(high, other.high));
  }

  /** What is left of this after a part of it, which grows and shrinks with it. */
  public Range minus(Range part) {
    return around(Math.max(0, low - part.low), Math.max(0, likely - part.likely), high - part.high);
  }

  /** The same, except that it may be nothing. */
  public Range fromZero() {
    return new Range(0, likely, high);
  }

  /** The function must never fall. */
  public Range map(DoubleUnaryOperator function) {
    return new Range(
        function.applyAsDouble(low), function.applyAsDouble(likely), function.applyAsDouble(high));
  }
}
