package dev.tufa.cost;

import dev.tufa.core.settings.Settings;

/** The planner's choices that rest on cost. */
public final class Choices {
  /** Keeps fewer tokens cheaper where both they and time are free. */
  private static final double LEAST_PRICE = 1e-12;

  /** The engine stores so many rows in a moment. */
  private static final double FEW_ROWS = 100_000;

  private static final double EXPLOSION = 10;

  private final double dollarsPerSecond;

  public Choices(Settings settings) {
    this.dollarsPerSecond = settings.get(Settings.TIME_PRICE) / 3600;
  }

  /** The one currency: dollars for tokens, and dollars for waiting. */
  public double cost(Estimate estimate) {
    return estimate.dollars().likely()
        + dollarsPerSecond * estimate.seconds().likely()
        + LEAST_PRICE * estimate.tokens().likely();
  }

  /**
   * Steps that each drop rows are cheapest in the order of this number (Hellerstein and
   * Stonebraker, "Predicate Migration", 1993).
   */
  public static double rank(double cost, double selectivity) {
    return cost / Math.max(1e-6, 1 - selectivity);
  }

  /** Whether a step is all but free. One that has finished is, so a rerun keeps its first order. */
  public static boolean goesFirstAnyway(double cost, double costOfAll) {
    return cost <= 0.01 * costOfAll;
  }

  /** Whether a join gives so many rows that a stage should not store them. */
  public static boolean explodes(double rows, double rowsOfLargerInput) {
    return rows > Math.max(FEW_ROWS, EXPLOSION * rowsOfLargerInput);
  }
}
