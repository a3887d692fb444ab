package dev.tufa.spark.sql;

/** Spells values so that they stay values. */
final class Literals {
  private Literals() {}

  static String string(String text) {
    var quoted = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\\' || c == '\'') {
        quoted.append('\\').append(c);
      } else if (c < ' ' || c == '#' || c == '$') {
        quoted.append("\\u%04x".formatted((int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('\'').toString();
  }

  /** A value that is not nested, from the text that DuckDB casts it to. */
  static String of(Type type, String text) {
    if (type.equals(Type.INTERVAL)) {
      return Intervals.Constant.of(text).sql();
    } else if (type.isMoment() && !text.matches("\\d{4}-[^(]*")) {
      throw SparkSql.refusal("The date " + text);
    } else if (type.spark().equals("STRING")) {
      return string(text);
    } else if (type.equals(Type.BOOLEAN) || (type.equals(Type.INTEGER) && !text.startsWith("-"))) {
      return text;
    }
    return "CAST(" + string(text.replace("-nan", "nan")) + " AS " + type.spark() + ")";
  }

  static String nullOf(Type type) {
    return "CAST(NULL AS " + type.spark() + ")";
  }

  /** Fails the query if a row gets here. */
  static String failure(String message) {
    return "raise_error(" + string(message) + ")";
  }

  /** The same, where DuckDB would give a value that Spark cannot work out. */
  static String refusal(String what) {
    return failure(SparkSql.refusalText(what));
  }
}
