package dev.tufa.spark.sql;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts values in the places #1, #2 and so on of some SQL. No literal holds a bare #. */
final class Template {
  private static final Pattern PLACE = Pattern.compile("#(\\d)");

  /** Longer operands are not repeated, lest nested calls grow exponentially. */
  private static final int LONGEST_REPEATED = 200;

  private Template() {}

  static String fill(String template, Value... values) {
    return fill(template, List.of(values));
  }

  static String fill(String template, List<Value> values) {
    List<Integer> places = PLACE.matcher(template).results().map(Template::index).toList();
    // Spark allows no subquery in a call that has a lambda.
    boolean canBind = values.stream().noneMatch(value -> value.sql().contains("(SELECT "));
    List<String> texts = new ArrayList<>();
    String before = "";
    String after = "";
    for (Value value : values) {
      String sql = value.sql();
      if (canBind
          && Collections.frequency(places, texts.size()) > 1
          && value.constant().isEmpty()
          && (sql.length() > LONGEST_REPEATED || sql.contains("rand()"))) {
        String name = "v" + texts.size() + "_" + Integer.toHexString(sql.hashCode());
        before += "transform(array(" + sql + "), " + name + " -> ";
        after += ")[0]";
        texts.add(name);
      } else {
        texts.add(sql);
      }
    }
    return before
        + PLACE
            .matcher(template)
            .replaceAll(place -> Matcher.quoteReplacement(texts.get(index(place))))
        + after;
  }

  private static int index(MatchResult place) {
    return Integer.parseInt(place.group(1)) - 1;
  }
}
