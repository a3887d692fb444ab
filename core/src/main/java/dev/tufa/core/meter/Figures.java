package dev.tufa.core.meter;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;

/** Spells numbers for people, the same in every locale. */
public final class Figures {
  private Figures() {}

  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String dollars(double dollars) {
    if (dollars > 0 && dollars < 0.0001) {
      return "<$0.0001";
    }
    return String.format(Locale.ROOT, dollars > 0 && dollars < 0.1 ? "$%.4f" : "$%,.2f", dollars);
  }

  public static String percent(double share) {
    return BigDecimal.valueOf(share).movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }

  public static String time(Duration time) {
    return time.toMinutes() < 2
        ? String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0)
        : time.toMinutes() + " min " + time.toSecondsPart() + " s";
  }
}
