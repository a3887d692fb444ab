package dev.tufa.benchmarks.speed;

import java.math.BigDecimal;
import java.util.Locale;

/**
 * One row of the table.
 *
 * @param sound whether what the aim takes for granted held, such as the result's quality
 */
record Figure(
    String work,
    double measured,
    double against,
    String unit,
    Aim aim,
    boolean sound,
    String notes) {
  static final String HEADER =
      "| Work | Measured | Against | Ratio | Aim | Met | Notes |\n|---|--:|--:|--:|---|---|---|";

  /** A bound on the ratio. */
  enum Side {
    AT_MOST,
    TIMES_FASTER
  }

  record Aim(Side side, double bound) {
    static Aim atMost(double bound) {
      return new Aim(Side.AT_MOST, bound);
    }

    static Aim timesFaster(double bound) {
      return new Aim(Side.TIMES_FASTER, bound);
    }
  }

  static Figure ofSeconds(String work, double measured, double against, Aim aim) {
    return new Figure(work, measured, against, "s", aim, true, "");
  }

  Figure noting(String words) {
    return provided(true, words);
  }

  Figure provided(boolean holds, String words) {
    return new Figure(
        work,
        measured,
        against,
        unit,
        aim,
        sound && holds,
        notes.isEmpty() ? words : notes + "; " + words);
  }

  String row() {
    boolean faster = aim.side() == Side.TIMES_FASTER;
    double ratio = faster ? against / measured : measured / against;
    boolean met = sound && (faster ? ratio >= aim.bound() : ratio <= aim.bound());
    return String.format(
        Locale.ROOT,
        "| %s | %,.2f %s | %,.2f %s | %.2f%s | %s %s | %s | %s |",
        work,
        measured,
        unit,
        against,
        unit,
        ratio,
        faster ? " times faster" : "",
        faster ? "at least" : "at most",
        BigDecimal.valueOf(aim.bound()).stripTrailingZeros().toPlainString(),
        met ? "yes" : "no",
        notes);
  }

  static String failure(String work, String cause) {
    return "| %s | | | | | no | Failed: %s |".formatted(work, cause.replaceAll("[\\s|]+", " "));
  }
}
