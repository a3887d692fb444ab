package dev.tufa.spark.sql;

/** Arithmetic on timestamps with a time zone, where a day may have 23 hours or 25. */
final class Instants {
  private static final String LOCAL = "CAST(#1 AS TIMESTAMP_NTZ)";

  private Instants() {}

  /** Months and days move the local time, and the rest of an interval moves the instant. */
  static String shifted(Value instant, String sign, Value interval) {
    // The parts that a constant lacks are left out, since each costs much code.
    Intervals.Constant known =
        interval.text().map(Intervals.Constant::of).orElse(new Intervals.Constant(1, 1, 1));
    Value moved = instant;
    if (known.months() != 0) {
      moved = plusMonths(moved, interval.in(sign + "(#1).months", Type.INTEGER));
    }
    if (known.days() != 0) {
      moved = plusDays(moved, interval.in(sign + "(#1).days", Type.INTEGER));
    }
    return Template.fill(
        "timestamp_micros(unix_micros(#1) " + sign + " (#2).micros)", moved, interval);
  }

  /** The whole days that can be added to the earlier one, and the rest. */
  static String difference(Value from, Value to) {
    var first = new Value(Template.fill("least(#1, #2)", from, to), Type.INSTANT);
    var last = new Value(Template.fill("greatest(#1, #2)", from, to), Type.INSTANT);
    var sign =
        new Value(
            Template.fill("CASE WHEN #1 <= #2 THEN 1 WHEN #1 > #2 THEN -1 END", from, to),
            Type.INTEGER);
    var about =
        new Value(
            Template.fill(
                "((unix_micros(#2) - unix_micros(#1)) div " + Intervals.DAY + ")", first, last),
            Type.BIGINT);
    var days =
        new Value(
            Template.fill(
                "(#1 + CASE WHEN #2 <= #4 THEN 1 WHEN #3 <= #4 THEN 0 ELSE -1 END)",
                about,
                plusDays(first, about.in("(#1 + 1)", Type.BIGINT)),
                plusDays(first, about),
                last),
            Type.BIGINT);
    var rest =
        new Value(
            Template.fill("(unix_micros(#2) - unix_micros(#1))", plusDays(first, days), last),
            Type.BIGINT);
    return Template.fill(Intervals.of("0", "#1 * #2", "#1 * #3"), sign, days, rest);
  }

  private static Value plusMonths(Value instant, Value months) {
    var local =
        new Value(
            Template.fill("(" + LOCAL + " + make_ym_interval(0, #2))", instant, months),
            Type.TIMESTAMP);
    return new Value(
        Template.fill("if(#2 = 0, #1, #3)", instant, months, Moments.instant(local)), Type.INSTANT);
  }

  /** Of a local time that occurs twice, this gives the one with the offset that it started from. */
  private static Value plusDays(Value instant, Value days) {
    String sameOffset = "timestamp_micros(unix_micros(#1) + #2 * " + Intervals.DAY + "L)";
    String local = "(" + LOCAL + " + INTERVAL '1' DAY * #2)";
    return new Value(
        Template.fill(
            "if(CAST(%1$s AS TIMESTAMP_NTZ) = %2$s, %1$s, CAST(%2$s AS TIMESTAMP))"
                .formatted(sameOffset, local),
            instant,
            days),
        Type.INSTANT);
  }
}
