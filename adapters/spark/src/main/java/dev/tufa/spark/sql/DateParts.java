package dev.tufa.spark.sql;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import dev.tufa.core.TufaException;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.util.Util;

/** The functions that name a part of a date: extracting it, cutting to it and counting in it. */
final class DateParts {
  private static final String MICROSECOND = "pmod(" + Moments.MICROS + ", 60000000)";

  /** Of the local time #1. */
  static final ImmutableMap<String, String> PARTS =
      ImmutableMap.<String, String>builder()
          .put("year", "year(#1)")
          .put("quarter", "quarter(#1)")
          .put("month", "month(#1)")
          .put("day", "day(#1)")
          .put("hour", "hour(#1)")
          .put("minute", "minute(#1)")
          .put("second", "second(#1)")
          .put("millisecond", MICROSECOND + " div 1000")
          .put("microsecond", MICROSECOND)
          .put("week", "weekofyear(#1)")
          .put("dayofweek", "dayofweek(#1) - 1")
          .put("isodow", "weekday(#1) + 1")
          .put("dayofyear", "dayofyear(#1)")
          .put("isoyear", "extract(YEAROFWEEK FROM #1)")
          .put("yearweek", "extract(YEAROFWEEK FROM #1) * 100 + weekofyear(#1)")
          .put("decade", "year(#1) div 10")
          .put("century", "(year(#1) + 99) div 100")
          .put("epoch", Moments.MICROS + " / 1e6D")
          .buildOrThrow();

  private static final ImmutableMap<String, String> OF_INTERVAL =
      ImmutableMap.of(
          "year", "(#1).months div 12",
          "month", "(#1).months % 12",
          "day", "(#1).days",
          "hour", "(#1).micros div 3600000000",
          "minute", "(#1).micros div 60000000 % 60",
          "second", "(#1).micros div 1000000 % 60",
          "epoch",
              "((#1).months div 12 * 31557600 + ((#1).months % 12 * 30L + (#1).days) * 86400) + (#1).micros / 1e6D");

  private static final ImmutableMap<String, String> SYNONYMS =
      ImmutableMap.of(
          "dow",
          "dayofweek",
          "weekday",
          "dayofweek",
          "doy",
          "dayofyear",
          "dayofmonth",
          "day",
          "weekofyear",
          "week");

  /** In microseconds. */
  private static final ImmutableMap<String, Long> LENGTHS =
      ImmutableMap.of(
          "day",
          Intervals.DAY,
          "hour",
          3_600_000_000L,
          "minute",
          60_000_000L,
          "second",
          1_000_000L,
          "millisecond",
          1_000L,
          "microsecond",
          1L);

  private DateParts() {}

  static void addTo(Spellings table) {
    String names = String.join("|", Sets.union(PARTS.keySet(), SYNONYMS.keySet()));
    table.add(names, "ANY", call -> extract(call, call.name(), call.operand(0)));
    table.add(
        "date_part|datepart", "TEXT ANY", call -> extract(call, call.constant(0), call.operand(1)));
    table.add(
        "date_trunc|datetrunc",
        "TEXT INSTANT",
        call -> truncateInstant(call, call.operand(1)).sql());
    table.add("date_trunc|datetrunc", "TEXT LOCAL", call -> truncate(call, call.operand(1)).sql());
    table.add("date_diff|datediff", "TEXT ANY ANY", DateParts::difference);
  }

  private static String extract(Call call, String name, Value value) {
    String part = canonical(name);
    if (value.type().equals(Type.INSTANT) && part.equals("epoch")) {
      return Template.fill("unix_micros(#1) / 1e6D", value);
    } else if (value.type().isMoment() && PARTS.containsKey(part)) {
      return Template.fill(PARTS.get(part), call.casts().to(Type.TIMESTAMP, value));
    } else if (value.type().is("TIME") && part.matches("hour|minute|second")) {
      return Template.fill(part + "(CAST(concat('1970-01-01 ', #1) AS TIMESTAMP_NTZ))", value);
    } else if (value.type().equals(Type.INTERVAL) && OF_INTERVAL.containsKey(part)) {
      return Template.fill(OF_INTERVAL.get(part), value);
    }
    throw SparkSql.refusal("The part %s of %s".formatted(name, value.type()));
  }

  private static Value truncate(Call call, Value local) {
    String part = canonical(call.constant(0));
    if (LENGTHS.containsKey(part)) {
      return local.in(
          Moments.plus("#1", "-pmod(" + Moments.MICROS + ", " + LENGTHS.get(part) + ")"),
          Type.TIMESTAMP);
    } else if (part.matches("year|quarter|month|week")) {
      return local.in(
          "CAST(trunc(CAST(#1 AS DATE), '" + part + "') AS TIMESTAMP_NTZ)", Type.TIMESTAMP);
    }
    throw refusal(call);
  }

  /** Within a day, an instant keeps its offset. */
  private static Value truncateInstant(Call call, Value instant) {
    Value local = call.casts().to(Type.TIMESTAMP, instant);
    Value cut = truncate(call, local);
    return isWithinDay(canonical(call.constant(0)))
        ? new Value(
            Template.fill(
                "timestamp_micros(unix_micros(#1) - " + Moments.between("#3", "#2") + ")",
                instant,
                local,
                cut),
            Type.INSTANT)
        : Moments.instant(cut);
  }

  private static boolean isWithinDay(String part) {
    return LENGTHS.getOrDefault(part, Intervals.DAY) < Intervals.DAY;
  }

  /** The number of boundaries that lie between two moments. */
  private static String difference(Call call) {
    String part = canonical(call.constant(0));
    List<Value> moments = call.casts().alike(Util.skip(call.operands()));
    Type type = moments.get(0).type();
    if (type.equals(Type.INSTANT) && isWithinDay(part)) {
      return Template.fill(
          "(unix_micros(#2) - unix_micros(#1)) div " + LENGTHS.get(part),
          moments.stream().map(instant -> truncateInstant(call, instant)).toList());
    } else if (!type.isMoment()
        || (type.equals(Type.INSTANT) && !part.matches("year|quarter|month|day"))) {
      throw refusal(call);
    }
    List<Value> locals = call.casts().to(Type.TIMESTAMP, moments);
    if (part.equals("week")) {
      return Template.fill("datediff(#2, #1) div 7", locals);
    }
    String count =
        switch (part) {
          case "year" -> "year(#1)";
          case "quarter" -> "(year(#1) * 4 + quarter(#1))";
          case "month" -> "(year(#1) * 12 + month(#1))";
          default -> {
            if (!LENGTHS.containsKey(part)) {
              throw refusal(call);
            }
            yield "((%1$s - pmod(%1$s, %2$d)) div %2$d)"
                .formatted(Moments.MICROS, LENGTHS.get(part));
          }
        };
    return Template.fill(count, locals.get(1)) + " - " + Template.fill(count, locals.get(0));
  }

  private static String canonical(String name) {
    String singular = name.toLowerCase(Locale.ROOT).replaceFirst("s$", "");
    return SYNONYMS.getOrDefault(singular, singular);
  }

  private static TufaException refusal(Call call) {
    return SparkSql.refusal(
        "%s by '%s' of %s".formatted(call.name(), call.constant(0), call.operand(1).type()));
  }
}
