package dev.tufa.cost;

import dev.tufa.core.settings.Settings;

/** How many random draws it takes to prove a promise. */
public final class Audits {
  /** Evidence that is lost, as a logarithm, by not knowing the best bet beforehand. */
  private static final double HEDGING = 0.5;

  private Audits() {}

  /** The chance of a broken promise that an operator with this share of the statement's may run. */
  public static double risk(Settings settings, double share) {
    return share * (1 - settings.get(Settings.CONFIDENCE));
  }

  /** The draws that show, if none is wrong, that at most this share of the guesses are. */
  public static double shortest(double risk, double allowed) {
    return -StrictMath.log(risk) / allowed;
  }

  /**
   * The best bet gains, for each draw, the divergence of the error rate from the one allowed.
   *
   * @param shortfall the logarithm of the factor by which the evidence must grow
   * @param pool the weight of the guesses
   * @param wrong the weight of the wrong ones among them
   */
  public static double draws(double shortfall, double pool, double wrong, double allowance) {
    if (shortfall == 0 || pool <= allowance) {
      return 0;
    }
    double allowed = allowance / pool;
    double rate = Math.max(wrong / pool, 1e-12);
    if (rate >= allowed) {
      return Double.POSITIVE_INFINITY;
    }
    double gain =
        rate * StrictMath.log(rate / allowed)
            + (1 - rate) * StrictMath.log((1 - rate) / (1 - allowed));
    return (shortfall + HEDGING) / Math.max(gain, 1e-12);
  }

  /** Rows are not put back, so a pool that shrinks gives more evidence with each draw. */
  public static double among(double rows, double draws) {
    return rows <= 0 ? 0 : -rows * StrictMath.expm1(-draws / rows);
  }

  /** Whether guesses may go unaudited. Few errors are the least certain, so a margin is added. */
  public static boolean withinAim(double pool, double wrong, double allowance) {
    return wrong + 2 * Math.sqrt(Math.max(0, wrong)) <= allowance / 2 || pool <= allowance;
  }
}
