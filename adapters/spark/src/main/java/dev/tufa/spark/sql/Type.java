package dev.tufa.spark.sql;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A type, by DuckDB's name for it. */
record Type(String name) {
  static final int MOST_DIGITS = 38;

  /** That of a bare NULL. */
  static final Type NULL = new Type("NULL");

  static final Type BOOLEAN = new Type("BOOLEAN");
  static final Type INTEGER = new Type("INTEGER");
  static final Type BIGINT = new Type("BIGINT");
  static final Type FLOAT = new Type("FLOAT");
  static final Type DOUBLE = new Type("DOUBLE");
  static final Type VARCHAR = new Type("VARCHAR");
  static final Type JSON = new Type("JSON");
  static final Type DATE = new Type("DATE");
  static final Type TIMESTAMP = new Type("TIMESTAMP");
  static final Type INSTANT = new Type("TIMESTAMP WITH TIME ZONE");
  static final Type INTERVAL = new Type("INTERVAL");

  private static final Pattern FIELD =
      Pattern.compile("(?s)(?:\"((?:[^\"]|\"\")*+)\"|(\\S+)) (.*)");

  boolean is(String pattern) {
    return name.matches(pattern);
  }

  boolean isWhole() {
    return is("U?((TINY|SMALL|BIG)INT|INTEGER)|HUGEINT");
  }

  boolean isUnsigned() {
    return isWhole() && name.startsWith("U");
  }

  boolean isDecimal() {
    return is("DECIMAL\\(\\d+,\\d+\\)");
  }

  boolean isExact() {
    return isWhole() || isDecimal();
  }

  boolean isFloating() {
    return equals(FLOAT) || equals(DOUBLE);
  }

  boolean isNumber() {
    return isExact() || isFloating();
  }

  boolean isText() {
    return equals(VARCHAR) || equals(JSON);
  }

  boolean isMoment() {
    return equals(DATE) || equals(TIMESTAMP) || equals(INSTANT);
  }

  boolean isList() {
    return name.endsWith("[]");
  }

  boolean isStruct() {
    return name.startsWith("STRUCT(") && name.endsWith(")");
  }

  boolean isMap() {
    return name.startsWith("MAP(") && name.endsWith(")");
  }

  boolean isNested() {
    return isList() || isStruct() || isMap();
  }

  int scale() {
    return isDecimal() ? Integer.parseInt(parts().get(1)) : 0;
  }

  /** Enough digits for what an exact number has before its point. */
  int wholeDigits() {
    if (isDecimal()) {
      return Integer.parseInt(parts().get(0)) - scale();
    }
    return is("HUGEINT") ? MOST_DIGITS : is("U?BIGINT") ? 20 : 10;
  }

  Type element() {
    return new Type(name.substring(0, name.length() - 2));
  }

  Type list() {
    return new Type(name + "[]");
  }

  /** What stands in its parentheses. */
  List<String> parts() {
    return split(name.substring(name.indexOf('(') + 1, name.length() - 1), false);
  }

  /** In their order; none if they have no names. */
  Map<String, Type> fields() {
    Map<String, Type> fields = new LinkedHashMap<>();
    for (String part : parts()) {
      Matcher field = FIELD.matcher(part);
      if (!field.matches()) {
        return Map.of();
      }
      fields.put(
          field.group(1) == null ? field.group(2) : field.group(1).replace("\"\"", "\""),
          new Type(field.group(3)));
    }
    return fields;
  }

  /** The type that carries it within a query. */
  String spark() {
    if (equals(NULL)) {
      return "VOID";
    }
    return equals(INTERVAL)
        ? Intervals.CARRIER
        : SparkTypes.carrier(this).orElseThrow(() -> SparkSql.refusal("The type " + name));
  }

  /** Cuts at the commas outside brackets and quotes. In Spark's texts a backslash escapes. */
  static List<String> split(String text, boolean spark) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    int depth = 0;
    char quote = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (spark && quote == '\'' && c == '\\') {
        i++;
      } else if (quote != 0) {
        quote = c == quote ? 0 : quote;
      } else if ("\"'`".indexOf(c) >= 0) {
        quote = c;
      } else if ("(<)>".indexOf(c) >= 0) {
        depth += c == '(' || c == '<' ? 1 : -1;
      } else if (c == ',' && depth == 0) {
        parts.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    parts.add(text.substring(start).strip());
    return parts;
  }

  @Override
  public String toString() {
    return name;
  }
}
