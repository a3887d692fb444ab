package dev.tufa.duckdb.files;

import com.google.common.collect.ImmutableList;
import dev.tufa.duckdb.sql.Spelling;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A way to write the values of a type.
 *
 * @param pattern of such texts, in what Java's and the engine's regular expressions share
 * @param conversion from the SQL of such a text to that of its value, or NULL if it has none
 */
record Notation(
    String type,
    Optional<Convention> convention,
    Pattern pattern,
    UnaryOperator<String> conversion) {
  /** Besides points and commas. Digits between plain spaces are mostly codes. */
  private static final String THOUSANDS_MARKS = "'\u2019\u00a0\u202f";

  /** A long number after a plus sign is a telephone's. */
  private static final String WHOLE = "-?(?:0|[1-9]\\d{0,18})|\\+[1-9]\\d{0,5}";

  /** It looks like a number with points between its thousands. */
  private static final String IP_ADDRESS = "[12]?\\d\\d(?:\\.(?:1\\d\\d|2[0-5]\\d)){3}";

  private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
  private static final String CLOCK = "\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?";

  /** A column gets the first of these that fits all its values. */
  static final ImmutableList<Notation> ALL =
      ImmutableList.of(
          cast("BOOLEAN", "(?i:true|false)"),
          cast("BIGINT", WHOLE),
          grouped(Convention.POINT, ","),
          grouped(Convention.COMMA, "."),
          fractional(Convention.POINT, ".", ","),
          fractional(Convention.COMMA, ",", "."),
          cast("DATE", DAY),
          cast("TIME", "\\d?\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?"),
          cast("TIMESTAMP", DAY + "(?:[T ]" + CLOCK + ")?"),
          new Notation(
              "TIMESTAMPTZ",
              Optional.empty(),
              Pattern.compile(DAY + "[T ]" + CLOCK + "(?:Z| UTC|[+-]\\d\\d(?::?\\d\\d)?)"),
              // The engine takes an offset only after seconds.
              text ->
                  "TRY_CAST(regexp_replace(%s, '^(.{16})([^:])', '\\1:00\\2') AS TIMESTAMPTZ)"
                      .formatted(text)),
          Dates.notation(Convention.DAY_FIRST, false),
          Dates.notation(Convention.MONTH_FIRST, false),
          Dates.notation(Convention.DAY_FIRST, true),
          Dates.notation(Convention.MONTH_FIRST, true));

  /** The SQL of a cell without spaces around it, which is NULL if nothing is left. */
  static String value(String cell) {
    return "nullif(trim(" + cell + "), '')";
  }

  boolean fits(String value) {
    return pattern.matcher(value).matches();
  }

  boolean isTemporal() {
    return type.equals("DATE") || type.startsWith("TIMESTAMP");
  }

  boolean isNumeric() {
    return type.equals("BIGINT") || type.equals("DOUBLE");
  }

  String read(String cell) {
    return conversion.apply(value(cell));
  }

  /** Holds for a cell with something in it that is no such value. */
  String misfit(String cell) {
    return "(NOT regexp_full_match(%s, %s) OR (%s IS NOT NULL AND %s IS NULL))"
        .formatted(value(cell), Spelling.string(pattern.pattern()), value(cell), read(cell));
  }

  private static Notation cast(String type, String pattern) {
    return new Notation(
        type,
        Optional.empty(),
        Pattern.compile(pattern),
        text -> "TRY_CAST(" + text + " AS " + type + ")");
  }

  private static Notation grouped(Convention convention, String mark) {
    return new Notation(
        "BIGINT",
        Optional.of(convention),
        Pattern.compile(WHOLE + "|-?" + thousands(mark)),
        text -> "TRY_CAST(" + withoutMarks(text, mark) + " AS BIGINT)");
  }

  /** More than 15 digits before the point would not all be kept. */
  private static Notation fractional(Convention convention, String point, String mark) {
    String whole = "(?:0|[1-9]\\d{0,14}|" + thousands(mark) + ")";
    String fraction = "[" + point + "]\\d+";
    return new Notation(
        "DOUBLE",
        Optional.of(convention),
        Pattern.compile(
            String.join(
                "|",
                "-?" + whole + "(?:" + fraction + ")?",
                "\\+(?:0|[1-9]\\d{0,5})(?:" + fraction + ")?",
                "-?" + fraction,
                // With neither a point nor a sign, 12E3 is more likely a code.
                "[+-]?\\d{1,15}(?:" + fraction + "[eE][+-]?|[eE][+-])\\d{1,3}",
                "nan|NaN|-?(?:inf|Infinity)")),
        text -> {
          String marked =
              "TRY_CAST(replace(%s, '%s', '.') AS DOUBLE)"
                  .formatted(withoutMarks(text, mark), point);
          // Most files have plain numbers, which are far quicker to read.
          return convention == Convention.POINT
              ? "coalesce(TRY_CAST(%s AS DOUBLE), %s)".formatted(text, marked)
              : marked;
        });
  }

  private static String thousands(String mark) {
    return "[1-9]\\d{0,2}(?:[" + mark + THOUSANDS_MARKS + "]\\d{3}){1,4}";
  }

  private static String withoutMarks(String text, String mark) {
    return "CASE WHEN NOT regexp_full_match(%1$s, '%2$s') THEN regexp_replace(%1$s, %3$s, '', 'g') END"
        .formatted(text, IP_ADDRESS, Spelling.string("[" + mark + THOUSANDS_MARKS + "]"));
  }
}
