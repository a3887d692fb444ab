package dev.tufa.benchmarks.speed;

import java.util.Locale;

/** How well a result agrees with the labels. */
record Marks(long right, long returned, long wanted) {
  boolean reach(double target) {
    return share(returned) >= target && share(wanted) >= target;
  }

  /** Rounded down. */
  String words() {
    return String.format(
        Locale.ROOT,
        "precision %.3f, recall %.3f",
        Math.floor(1000 * share(returned)) / 1000,
        Math.floor(1000 * share(wanted)) / 1000);
  }

  private double share(long whole) {
    return whole == 0 ? 1 : (double) right / whole;
  }
}
