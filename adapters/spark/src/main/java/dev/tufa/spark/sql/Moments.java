package dev.tufa.spark.sql;

import java.time.ZoneId;
import java.util.List;

/**
 * Arithmetic on dates and timestamps. It avoids Spark's functions that would take a local time
 * through the session's time zone, where some times do not exist.
 */
final class Moments {
  private static final String EPOCH = "TIMESTAMP_NTZ '1970-01-01 00:00:00'";

  /** The microseconds from 1970 to the local time #1. */
  static final String MICROS = between(EPOCH, "#1");

  private Moments() {}

  static void addTo(Spellings table) {
    table.add("+", "DATE WHOLE", "date_add(#1, CAST(#2 AS INT))");
    table.add("+", "WHOLE DATE", "date_add(#2, CAST(#1 AS INT))");
    table.add("-", "DATE WHOLE", "date_sub(#1, CAST(#2 AS INT))");
    table.add("-", "DATE DATE", "datediff(#1, #2)");
    for (String moment : List.of("INSTANT", "LOCAL")) {
      table.add(
          "+|date_add",
          moment + " INTERVAL",
          call -> shifted(call.operand(0), "+", call.operand(1)));
      table.add("+", "INTERVAL " + moment, call -> shifted(call.operand(1), "+", call.operand(0)));
      table.add("-", moment + " INTERVAL", call -> shifted(call.operand(0), "-", call.operand(1)));
    }
    table.add("-", "ANY ANY", Moments::difference);
    table.add("timezone", "TEXT INSTANT", Moments::inZone);
    table.add("last_day", "LOCAL", "last_day(CAST(#1 AS DATE))");
    table.add(
        "make_date",
        "WHOLE WHOLE WHOLE",
        call ->
            call.fill(
                call.lenient()
                    ? "try_make_timestamp_ntz(#1, #2, #3, 0, 0, 0)"
                    : "make_date(#1, #2, #3)"));
    table.add("to_timestamp", "DOUBLE", "timestamp_micros(CAST(rint(#1 * 1000000) AS BIGINT))");
    table.add("epoch_ms", "WHOLE", plus(EPOCH, "#1 * 1000"));
    table.add("epoch_ms", "INSTANT", "unix_micros(#1) div 1000");
    table.add("epoch_ms", "LOCAL", MICROS + " div 1000");
    table.add("epoch_us", "INSTANT", "unix_micros(#1)");
    table.add("epoch_us", "LOCAL", MICROS);
  }

  /** The microseconds from one local time to another. */
  static String between(String from, String to) {
    return "((%s - %s) div INTERVAL '0.000001' SECOND)".formatted(to, from);
  }

  static String plus(String moment, String micros) {
    return "(" + moment + " + INTERVAL '0.000001' SECOND * (" + micros + "))";
  }

  /** Of a local time that occurs twice, DuckDB takes the later instant and Spark the earlier. */
  static Value instant(Value local) {
    String later =
        "timestamp_micros(unix_micros(CAST(CAST(#1 AS TIMESTAMP_NTZ) + INTERVAL '1' DAY AS TIMESTAMP)) - %d)"
            .formatted(Intervals.DAY);
    return local.in(
        "CASE WHEN CAST(%1$s AS TIMESTAMP_NTZ) = #1 THEN %1$s ELSE CAST(#1 AS TIMESTAMP) END"
            .formatted(later),
        Type.INSTANT);
  }

  /** Months and days move the local time, and the rest of an interval moves the instant. */
  private static String shifted(Value moment, String sign, Value interval) {
    String days =
        "(CAST(#1 AS TIMESTAMP_NTZ) %1$s make_ym_interval(0, (#2).months) %1$s INTERVAL '1' DAY * (#2).days)"
            .formatted(sign);
    if (!moment.type().equals(Type.INSTANT)) {
      return Template.fill(plus(days, sign + "(#2).micros"), moment, interval);
    }
    Value moved = instant(new Value(Template.fill(days, moment, interval), Type.TIMESTAMP));
    return Template.fill(
        "timestamp_micros(unix_micros(if((#2).months = 0 AND (#2).days = 0, #1, #3)) %s (#2).micros)"
            .formatted(sign),
        moment,
        interval,
        moved);
  }

  private static String inZone(Call call) {
    if (!call.constant(0).matches("UTC|\\w+/.+")
        || !ZoneId.getAvailableZoneIds().contains(call.constant(0))) {
      throw SparkSql.refusal("The time zone " + call.constant(0));
    }
    return call.fill("convert_timezone('UTC', #1, " + plus(EPOCH, "unix_micros(#2)") + ")");
  }

  private static String difference(Call call) {
    if (!call.casts().typing().common(call.operands()).equals(Type.TIMESTAMP)) {
      throw call.refusal();
    }
    Value micros =
        new Value(
            Template.fill(between("#2", "#1"), call.casts().alike(call.operands())), Type.BIGINT);
    return Template.fill(
        Intervals.of("0", "#1 div " + Intervals.DAY, "#1 % " + Intervals.DAY), micros);
  }
}
