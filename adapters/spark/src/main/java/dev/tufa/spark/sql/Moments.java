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

  /** 2000-01-03, in microseconds. */
  private static final long FIRST_BUCKET = 10_959 * Intervals.DAY;

  private Moments() {}

  static void addTo(Spellings table) {
    table.add("+|date_add", "DATE WHOLE", "date_add(#1, CAST(#2 AS INT))");
    table.add("+", "WHOLE DATE", "date_add(#2, CAST(#1 AS INT))");
    table.add("-", "DATE WHOLE", "date_sub(#1, CAST(#2 AS INT))");
    table.add("-", "DATE DATE", "datediff(#1, #2)");
    for (String moment : List.of("INSTANT", "LOCAL")) {
      table.add(
          "+|date_add",
          moment + " INTERVAL",
          call -> shifted(call.operand(0), "+", call.operand(1)));
      table.add("time_bucket", "INTERVAL " + moment, Moments::bucket);
      table.add("+", "INTERVAL " + moment, call -> shifted(call.operand(1), "+", call.operand(0)));
      table.add("-", moment + " INTERVAL", call -> shifted(call.operand(0), "-", call.operand(1)));
    }
    table.add("-", "ANY ANY", Moments::difference);
    table.add("timezone", "TEXT INSTANT", Moments::inZone);
    table.add(
        "timezone",
        "TEXT LOCAL",
        call -> {
          if (!call.type().equals(Type.INSTANT)) {
            throw call.refusal();
          }
          return fromZone(call);
        });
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

  private static String shifted(Value moment, String sign, Value interval) {
    if (moment.type().equals(Type.INSTANT)) {
      return Instants.shifted(moment, sign, interval);
    }
    String days =
        "(#1 %1$s make_ym_interval(0, (#2).months) %1$s INTERVAL '1' DAY * (#2).days)"
            .formatted(sign);
    return Template.fill(plus(days, sign + "(#2).micros"), moment, interval);
  }

  private static String zone(Call call) {
    if (!call.constant(0).matches("UTC|\\w+/.+")
        || !ZoneId.getAvailableZoneIds().contains(call.constant(0))) {
      throw SparkSql.refusal("The time zone " + call.constant(0));
    }
    return call.operand(0).sql();
  }

  private static String inZone(Call call) {
    return call.fill(
        "convert_timezone('UTC', %s, %s)".formatted(zone(call), plus(EPOCH, "unix_micros(#2)")));
  }

  /** The instant of a local time in a zone; the later one, if there are two. */
  private static String fromZone(Call call) {
    String utc = "convert_timezone(" + zone(call) + ", 'UTC', %s)";
    String later = "(" + utc.formatted("#2 + INTERVAL '1' DAY") + " - INTERVAL '1' DAY)";
    String chosen =
        "if(convert_timezone('UTC', #1, %1$s) = #2, %1$s, %2$s)"
            .formatted(later, utc.formatted("#2"));
    return call.fill("timestamp_micros(" + between(EPOCH, chosen) + ")");
  }

  /** Buckets are counted from a Monday, and an instant's in UTC. Those of months are refused. */
  private static String bucket(Call call) {
    Intervals.Constant width = Intervals.Constant.of(call.constant(0));
    long length = width.days() * Intervals.DAY + width.micros();
    if (width.months() != 0 || length <= 0 || (width.days() != 0 && width.micros() != 0)) {
      throw SparkSql.refusal("time_bucket by " + call.constant(0));
    }
    String excess = "pmod(%s - " + FIRST_BUCKET + "L, " + length + "L)";
    return Template.fill(
        call.type().equals(Type.INSTANT)
            ? "timestamp_micros(unix_micros(#1) - " + excess.formatted("unix_micros(#1)") + ")"
            : plus("#1", "-" + excess.formatted(MICROS)),
        call.operand(1));
  }

  private static String difference(Call call) {
    Type type = call.casts().typing().common(call.operands());
    if (type.equals(Type.INSTANT)) {
      List<Value> instants = call.casts().alike(call.operands());
      return Instants.difference(instants.get(1), instants.get(0));
    } else if (!type.equals(Type.TIMESTAMP)) {
      throw call.refusal();
    }
    Value micros =
        new Value(
            Template.fill(between("#2", "#1"), call.casts().alike(call.operands())), Type.BIGINT);
    return Template.fill(
        Intervals.of("0", "#1 div " + Intervals.DAY, "#1 % " + Intervals.DAY), micros);
  }
}
