package dev.tufa.spark.sql;

import java.util.Optional;

/**
 * Casts of texts. The engines read different texts, so a pattern picks those that both read alike.
 * Of the rest, one that DuckDB might read fails the query, and any other is no value of the type.
 */
final class FromText {
  private static final String DIGITS = "[+-]?(\\d+\\.?\\d*|\\.\\d+)";
  private static final String RARE_NUMBER =
      "[+-]?(0[xb][\\da-f_]+|[\\d.]+e[+-]?[\\d_.]*|[\\d.]+_[\\d_.e+-]+|nan\\(.*)";
  private static final String DAY = "(?!0000)\\d{4}-\\d\\d?-\\d\\d?";
  private static final String MINUTES = "[ T]([01]\\d|2[0-3]):[0-5]\\d";
  private static final String SECONDS = MINUTES + ":[0-5]\\d(\\.\\d{1,9})?";
  private static final String CLOCK = MINUTES + "|" + SECONDS;
  private static final String OFFSET = "(Z|[+-](0\\d|1[0-4])(:[0-5]\\d)?)";
  private static final String RARE_MOMENT =
      "-?(\\d+[-/\\\\ ]\\d\\d?[-/\\\\ ]\\d.*|inf(inity)?|epoch)";

  private FromText() {}

  static Optional<String> of(Value text, Type to, boolean lenient) {
    return reading(to)
        .map(
            read ->
                Template.fill(
                    lenient
                        ? read
                        : "coalesce(%s, CASE WHEN #1 IS NOT NULL THEN raise_error(concat('Could not convert \\'', left(#1, 100), %s)) END)"
                            .formatted(
                                read,
                                Literals.string(
                                    "' to " + to + ". TRY_CAST gives NULL for such values.")),
                    text));
  }

  private static Optional<String> reading(Type to) {
    String cast = Casts.plain("btrim(#1, ' \\t\\n\\u000b\\u000c\\r')", to, true);
    if (to.isWhole() && !to.isUnsigned()) {
      String rounded = Casts.plain("TRY_CAST(#1 AS DECIMAL(38,0))", to, true);
      return choice(when("[+-]?\\d{1,38}", cast) + when(DIGITS, rounded), RARE_NUMBER, to);
    } else if (to.isDecimal()) {
      return choice(when(DIGITS, cast), RARE_NUMBER, to);
    } else if (to.isFloating()) {
      return choice(
          when(DIGITS + "([eE][+-]?\\d+)?|(?i:[+-]?inf(inity)?|nan)", cast),
          "[+-]nan|" + RARE_NUMBER,
          to);
    } else if (to.equals(Type.DATE)) {
      return choice(when(DAY + "(" + CLOCK + ")?", cast), RARE_MOMENT, to);
    } else if (to.equals(Type.TIMESTAMP)) {
      return choice(when(DAY + "(" + CLOCK + "|" + SECONDS + "Z)?", cast), RARE_MOMENT, to);
    } else if (to.equals(Type.INSTANT)) {
      String local =
          Moments.instant(new Value("TRY_CAST(#1 AS TIMESTAMP_NTZ)", Type.TIMESTAMP)).sql();
      return choice(
          when(DAY + "(" + CLOCK + ")?", local) + when(DAY + SECONDS + OFFSET, cast),
          RARE_MOMENT,
          to);
    } else if (to.equals(Type.BOOLEAN)) {
      return Optional.of(
          "CASE WHEN #1 RLIKE '(?i)^(t|true|y|yes|1)\\\\z' THEN true WHEN #1 RLIKE '(?i)^(f|false|n|no|0)\\\\z' THEN false END");
    } else if (to.equals(Type.JSON)) {
      return Optional.of("CASE WHEN try_parse_json(#1) IS NOT NULL THEN #1 END");
    }
    return Optional.empty();
  }

  private static Optional<String> choice(String usual, String rare, Type to) {
    String refusal =
        "raise_error(concat('A cast of \\'', left(#1, 100), %s))"
            .formatted(Literals.string(SparkSql.refusalText("' to " + to)));
    return Optional.of("CASE" + usual + when("(?is:" + rare + ")", refusal) + " END");
  }

  private static String when(String pattern, String value) {
    return " WHEN #1 RLIKE "
        + Literals.string("^\\s*(?:" + pattern + ")\\s*\\z")
        + " THEN "
        + value;
  }
}
