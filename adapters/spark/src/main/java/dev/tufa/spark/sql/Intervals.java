package dev.tufa.spark.sql;

import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB's intervals, which Spark has no type for: months, days and microseconds in a struct. */
final class Intervals {
  static final String CARRIER = "STRUCT<months: INT, days: INT, micros: BIGINT>";
  static final long DAY = 86_400_000_000L;

  /** The length of #1 in microseconds, by which it compares. A month has 30 days. */
  static final String LENGTH = "(((#1).months * 30L + (#1).days) * " + DAY + "L + (#1).micros)";

  private static final String YEARS = "(-?[0-9]+) year";
  private static final String MONTHS = "(-?[0-9]+) month";
  private static final String DAYS = "(-?[0-9]+) day";
  private static final String HOURS = "([0-9]+):";
  private static final String MINUTES = ":([0-9]+):";
  private static final String SECONDS = ":[0-9]+:([0-9.]+)";

  private Intervals() {}

  /** An interval that is known before the query runs. */
  record Constant(long months, long days, long micros) {
    /** From the text that DuckDB writes. */
    static Constant of(String text) {
      long clock =
          part(text, HOURS, 3_600_000_000L)
              + part(text, MINUTES, 60_000_000)
              + part(text, SECONDS, 1_000_000);
      return new Constant(
          part(text, YEARS, 12) + part(text, MONTHS, 1),
          part(text, DAYS, 1),
          text.matches(".*-\\d+:.*") ? -clock : clock);
    }

    String sql() {
      return "named_struct('months', %s, 'days', %s, 'micros', %sL)"
          .formatted(months, days, micros);
    }

    private static long part(String text, String pattern, long size) {
      Matcher part = Pattern.compile(pattern).matcher(text);
      return part.find()
          ? new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(size)).longValueExact()
          : 0;
    }
  }

  static String of(String months, String days, String micros) {
    return "CASE WHEN %1$s + %2$s + %3$s IS NOT NULL THEN named_struct('months', CAST(%1$s AS INT), 'days', CAST(%2$s AS INT), 'micros', CAST(%3$s AS BIGINT)) END"
        .formatted(months, days, micros);
  }

  /** From the text that DuckDB writes, such as {@code 1 year 2 days -03:04:05.6}. */
  static Value parse(Value text) {
    String clock =
        "(%s * 3600 + %s * 60 + %s) * if(#1 RLIKE '-[0-9]+:', -1000000, 1000000)"
            .formatted(part(HOURS), part(MINUTES), part(SECONDS));
    return text.in(of(part(YEARS) + " * 12 + " + part(MONTHS), part(DAYS), clock), Type.INTERVAL);
  }

  static String text(Value interval) {
    String clock =
        """
        CASE WHEN (#1).micros <> 0 OR ((#1).months = 0 AND (#1).days = 0) THEN regexp_replace(\
        format_string('%s%02d:%02d:%02d.%06d', if((#1).micros < 0, '-', ''), \
        abs((#1).micros) div 3600000000, abs((#1).micros) div 60000000 % 60, \
        abs((#1).micros) div 1000000 % 60, abs((#1).micros) % 1000000), '[.]?0{1,6}\\\\z', '') END""";
    return Template.fill(
        "CASE WHEN #1 IS NOT NULL THEN concat_ws(' ', %s, %s, %s, %s) END"
            .formatted(
                counted("(#1).months div 12", "year"),
                counted("(#1).months % 12", "month"),
                counted("(#1).days", "day"),
                clock),
        interval);
  }

  static void addTo(Spellings table) {
    Map.of("years", 12, "quarters", 3, "months", 1)
        .forEach((unit, size) -> table.add("to_" + unit, "WHOLE", of("#1 * " + size, "0", "0")));
    Map.of("weeks", 7, "days", 1)
        .forEach((unit, size) -> table.add("to_" + unit, "WHOLE", of("0", "#1 * " + size, "0")));
    Map.of("hours", 3_600_000_000L, "minutes", 60_000_000L, "microseconds", 1L)
        .forEach(
            (unit, size) -> table.add("to_" + unit, "WHOLE", of("0", "0", "#1 * " + size + "L")));
    table.add("to_seconds", "DOUBLE", of("0", "0", "rint(#1 * 1000000)"));
    table.add("to_milliseconds", "DOUBLE", of("0", "0", "rint(#1 * 1000)"));
    table.add("+", "INTERVAL INTERVAL", eachPart("(#1).%1$s + (#2).%1$s"));
    table.add("-", "INTERVAL INTERVAL", eachPart("(#1).%1$s - (#2).%1$s"));
    table.add("-", "INTERVAL", eachPart("-(#1).%s"));
    table.add("*", "INTERVAL WHOLE", eachPart("(#1).%s * #2"));
    table.add("*", "WHOLE INTERVAL", eachPart("(#2).%s * #1"));
  }

  private static String eachPart(String format) {
    return of(format.formatted("months"), format.formatted("days"), format.formatted("micros"));
  }

  private static String part(String pattern) {
    return "CAST(replace(concat('0', regexp_extract(#1, '%s', 1)), '0-', '-') AS DECIMAL(18,6))"
        .formatted(pattern);
  }

  private static String counted(String amount, String unit) {
    return "CASE WHEN %1$s <> 0 THEN concat(CAST(%1$s AS STRING), if(abs(%1$s) = 1, ' %2$s', ' %2$ss')) END"
        .formatted(amount, unit);
  }
}
