package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.TufaException;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Writing and reading moments by a format. */
final class DateFormats {
  private static final Pattern PIECE = Pattern.compile("(?s)%-?.|[^%]+");
  private static final String MONTHS =
      Arrays.stream(Month.values()).map(Month::name).collect(joining("|"));

  /** The part and the width of each number. */
  private static final ImmutableMap<String, Map.Entry<String, Integer>> NUMBERS =
      ImmutableMap.<String, Map.Entry<String, Integer>>builder()
          .put("Y", Map.entry("year(#1)", 4))
          .put("y", Map.entry("year(#1) % 100", 2))
          .put("m", Map.entry("month(#1)", 2))
          .put("d", Map.entry("day(#1)", 2))
          .put("H", Map.entry("hour(#1)", 2))
          .put("I", Map.entry("(hour(#1) + 11) % 12 + 1", 2))
          .put("M", Map.entry("minute(#1)", 2))
          .put("S", Map.entry("second(#1)", 2))
          .put("f", Map.entry("pmod(" + Moments.MICROS + ", 1000000)", 6))
          .put("j", Map.entry("dayofyear(#1)", 3))
          .put("V", Map.entry("weekofyear(#1)", 2))
          .put("G", Map.entry("extract(YEAROFWEEK FROM #1)", 4))
          .put("U", Map.entry("(dayofyear(#1) + 7 - dayofweek(#1)) div 7", 2))
          .put("W", Map.entry("(dayofyear(#1) + 6 - weekday(#1)) div 7", 2))
          .put("u", Map.entry("weekday(#1) + 1", 1))
          .put("w", Map.entry("dayofweek(#1) - 1", 1))
          .buildOrThrow();

  private DateFormats() {}

  static void addTo(Spellings table) {
    table.add("strftime", "LOCAL TEXT", call -> call.fill(written(call.constant(1))));
    table.add("dayname", "LOCAL", written("%A"));
    table.add("monthname", "LOCAL", written("%B"));
    table.add("strptime|try_strptime", "TEXT TEXT", DateFormats::read);
  }

  private static String written(String format) {
    return "CASE WHEN #1 IS NOT NULL THEN concat(''"
        + pieces(format).stream().map(piece -> ", " + piece(piece)).collect(joining())
        + ") END";
  }

  private static String piece(String piece) {
    if (!piece.startsWith("%")) {
      return Literals.string(piece);
    }
    Map.Entry<String, Integer> number = NUMBERS.get(piece.substring(piece.length() - 1));
    if (number != null) {
      String digits = "CAST(" + number.getKey() + " AS STRING)";
      return piece.startsWith("%-")
          ? digits
          : "lpad(%s, %d, '0')".formatted(digits, number.getValue());
    }
    return switch (piece) {
      case "%%" -> "'%'";
      case "%A" -> "date_format(CAST(#1 AS DATE), 'EEEE')";
      case "%a" -> "date_format(CAST(#1 AS DATE), 'EEE')";
      case "%B" -> "date_format(CAST(#1 AS DATE), 'MMMM')";
      case "%b" -> "date_format(CAST(#1 AS DATE), 'MMM')";
      case "%p" -> "if(hour(#1) < 12, 'AM', 'PM')";
      default -> throw refusal(piece);
    };
  }

  /** The format becomes a pattern with a group for each part. */
  private static String read(Call call) {
    List<String> parts = new ArrayList<>();
    var pattern = new StringBuilder("^\\s*+");
    for (String piece : pieces(call.constant(1).strip())) {
      if (piece.startsWith("%")) {
        parts.add(piece.replace("-", "").substring(1));
        pattern.append(group(piece));
      } else {
        piece
            .replaceAll("\\s+", " ")
            .codePoints()
            .forEach(c -> pattern.append(c == ' ' ? "\\s++" : "\\x{%x}".formatted(c)));
      }
    }
    String regex = Literals.string(pattern + "\\s*\\z");
    Function<String, String> text =
        part -> "regexp_extract(#1, %s, %d)".formatted(regex, parts.lastIndexOf(part) + 1);
    BiFunction<String, String, String> number =
        (part, otherwise) ->
            parts.contains(part) ? "CAST(" + text.apply(part) + " AS INT)" : otherwise;
    String name = parts.contains("B") ? "B" : "b";
    String month =
        parts.contains(name)
            ? "find_in_set(upper(left(%s, 3)), '%s')"
                .formatted(text.apply(name), abbreviated().replace('|', ','))
            : "1";
    String value =
        "CASE WHEN #1 RLIKE %s THEN try_make_timestamp_ntz(%s, %s, %s, %s, %s, %s) WHEN lower(trim(#1)) IN ('infinity', '-infinity', 'epoch') THEN %s END"
            .formatted(
                regex,
                number.apply(
                    "Y",
                    parts.contains("y")
                        ? "(" + number.apply("y", "") + " + 31) % 100 + 1969"
                        : "1900"),
                number.apply("m", month),
                number.apply("d", "1"),
                number.apply("H", "0"),
                number.apply("M", "0"),
                number.apply("S", "0"),
                Literals.refusal("Reading 'infinity' or 'epoch'"));
    return call.fill(
        call.lenient() || call.name().startsWith("try")
            ? value
            : "coalesce(%s, CASE WHEN #1 IS NOT NULL THEN raise_error(concat('Could not read \\'', left(#1, 100), '\\' by the format ', #2, '.')) END)"
                .formatted(value));
  }

  private static String group(String piece) {
    return switch (piece.replace("-", "")) {
      case "%Y" -> "(\\d{1,4}+)";
      case "%y", "%m", "%d", "%H", "%M" -> "(\\d\\d?+)";
      case "%S" -> "((?![6-9]\\d)\\d\\d?+)";
      case "%B" -> "((?i:" + MONTHS + "))";
      case "%b" -> "((?i:" + abbreviated() + "))";
      default -> throw refusal(piece);
    };
  }

  private static String abbreviated() {
    return MONTHS.replaceAll("(\\w{3})\\w*", "$1");
  }

  private static List<String> pieces(String format) {
    return PIECE.matcher(format).results().map(MatchResult::group).toList();
  }

  private static TufaException refusal(String piece) {
    return SparkSql.refusal(piece + " in the format of a date");
  }
}
