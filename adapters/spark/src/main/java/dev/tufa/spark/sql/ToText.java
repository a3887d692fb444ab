package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;

/** The text that DuckDB casts a value to, which is also what a model is shown. */
final class ToText {
  /** An element of a list or a struct stands in quotes if it could be misread. */
  private static final String ELEMENT =
      "CASE WHEN #1 IS NULL THEN 'NULL' WHEN #1 RLIKE %s THEN concat(%2$s, replace(replace(#1, %3$s, %4$s), %2$s, %5$s), %2$s) ELSE #1 END"
          .formatted(
              Literals.string("(?i)^(null)?\\z|^\\s|\\s\\z|[\"'(),:=\\[\\]{}]"),
              Literals.string("'"),
              Literals.string("\\"),
              Literals.string("\\\\"),
              Literals.string("\\'"));

  private ToText() {}

  static Value of(Value value) {
    Type type = value.type();
    String sql;
    if (type.isList()) {
      sql = "concat('[', array_join(" + value.each(ToText::element) + ", ', '), ']')";
    } else if (type.isStruct()) {
      sql =
          value.unlessNull(
              type.fields().keySet().stream()
                  .map(
                      name ->
                          Literals.string("'" + name.replaceAll("['\\\\]", "\\\\$0") + "': ")
                              + ", "
                              + element(value.field(name)))
                  .collect(joining(", ', ', ", "concat('{', ", ", '}')")));
    } else if (type.equals(Type.INTERVAL)) {
      sql = Intervals.text(value);
    } else {
      sql = Template.fill(template(type), value);
    }
    return new Value(sql, Type.VARCHAR);
  }

  private static String element(Value value) {
    Type type = value.type();
    return Template.fill(
        type.isNested() || type.isNumber() ? "coalesce(#1, 'NULL')" : ELEMENT, of(value));
  }

  private static String template(Type type) {
    if (type.isFloating()) {
      return floating(type);
    } else if (type.equals(Type.INSTANT)) {
      return "concat(CAST(#1 AS STRING), regexp_replace(date_format(#1, 'xxx'), ':00\\\\z', ''))";
    } else if (type.is("DECIMAL\\((\\d+),\\1\\)")) {
      return "replace(CAST(#1 AS STRING), '0.', '.')";
    } else if (type.is("BLOB") || type.isMap() || SparkTypes.carrier(type).isEmpty()) {
      throw SparkSql.refusal("A cast from " + type + " to VARCHAR");
    }
    return "CAST(#1 AS STRING)";
  }

  /**
   * The fewest digits that give the value back. Outside the range where Java writes no exponent,
   * its digits may be too many, and its exponent begins elsewhere and looks different.
   */
  private static String floating(Type type) {
    IntStream decimals =
        type.equals(Type.FLOAT) ? IntStream.rangeClosed(5, 8) : IntStream.rangeClosed(14, 16);
    String digits =
        "filter(array(%s), d -> CAST(d AS %s) = #1)[0]"
            .formatted(
                decimals
                    .mapToObj(count -> "format_string('%." + count + "e', #1)")
                    .collect(joining(", ")),
                type.spark());
    return """
        CASE WHEN #1 = 0 OR (abs(#1) >= 1e-3D AND abs(#1) < 1e7D) THEN CAST(#1 AS STRING) \
        WHEN isnan(#1) THEN 'nan' WHEN #1 = double('inf') THEN 'inf' WHEN #1 = double('-inf') THEN '-inf' \
        WHEN #1 IS NOT NULL THEN transform(array(%s), s -> \
        CASE WHEN CAST(substring_index(s, 'e', -1) AS INT) BETWEEN -4 AND 15 \
        THEN regexp_replace(CAST(CAST(s AS DECIMAL(38,21)) AS STRING), '(?<=[0-9])0+\\\\z', '') \
        ELSE regexp_replace(s, '[.]?0*e', 'e') END)[0] END"""
        .formatted(digits);
  }
}
