package dev.tufa.planner.catalog.join;

/** The ways to make keys comparable, from the mildest on. */
enum Cleaning {
  NONE("%s"),
  CASE("NULLIF(LOWER(TRIM(%s)), '')"),
  PUNCTUATION("NULLIF(regexp_replace(LOWER(%s), '[^\\pL\\pN]', '', 'g'), '')"),
  /** Drops a prefix, leading zeros, and the ".0" of a spreadsheet, but not a minus sign. */
  NUMBER("TRY_CAST(regexp_extract(TRIM(%s), '^(?:[^\\d-]\\D*)?(\\d+)(?:\\.0+)?$', 1) AS BIGINT)");

  private final String pattern;

  Cleaning(String pattern) {
    this.pattern = pattern;
  }

  /** The cleaned key, as a join would have it. */
  String of(String value, KeyColumn column) {
    return column.isNumber()
        ? value
        : pattern.formatted(
            column.column().typeName().equals("VARCHAR")
                ? value
                : "CAST(" + value + " AS VARCHAR)");
  }

  /** A BIGINT that is equal where the cleaned keys are: the number itself, or a text's hash. */
  String code(String value, KeyColumn column) {
    if (column.isNumber()) {
      return "CASE WHEN TRY_CAST(%s AS BIGINT) = %1$s THEN TRY_CAST(%1$s AS BIGINT) END"
          .formatted(value);
    }
    return this == NUMBER
        ? of(value, column)
        : "CASE WHEN %s <> '' THEN CAST(hash(%1$s) %% 9223372036854775783 AS BIGINT) END"
            .formatted(of(value, column));
  }
}
