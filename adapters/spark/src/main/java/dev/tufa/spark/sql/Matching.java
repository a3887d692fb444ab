package dev.tufa.spark.sql;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** LIKE, and the functions of regular expressions. */
final class Matching {
  private static final Pattern REWRITE = Pattern.compile("(?s)\\\\.?|[$\\d]");

  private Matching() {}

  static void addTo(Spellings table) {
    table.add("like|not like|ilike|not ilike", "TEXT TEXT", Matching::like);
    table.add(
        "like_escape|not_like_escape|ilike_escape|not_ilike_escape",
        "TEXT TEXT TEXT",
        Matching::like);
    table.add("similar to|regexp_full_match", "TEXT TEXT...", Matching::matchesWhole);
    table.add("not similar to", "TEXT TEXT", call -> "NOT " + matchesWhole(call));
    table.add(
        "regexp_matches",
        "TEXT TEXT...",
        call -> call.fill("#1 RLIKE " + Literals.string(regex(call, 2).java())));
    table.add("regexp_replace", "TEXT TEXT TEXT...", Matching::replace);
    for (String signature : List.of("TEXT TEXT", "TEXT TEXT WHOLE", "TEXT TEXT WHOLE TEXT")) {
      table.add("regexp_extract", signature, call -> extract(call, regex(call, 3)));
    }
    table.add(
        "regexp_extract_all", "TEXT TEXT", call -> extract(call, nonEmpty(call, regex(call, 3))));
    table.add(
        "regexp_split_to_array|string_split_regex|str_split_regex",
        "TEXT TEXT",
        call ->
            call.fill(
                "split(#1, " + Literals.string(nonEmpty(call, regex(call, 2)).java()) + ", -1)"));
  }

  /** Spark's LIKE has the backslash for its escape, and DuckDB's has none unless it is given. */
  private static String like(Call call) {
    String escape = call.constant(2, "");
    Value pattern = call.operand(1).in("replace(#1, '\\\\', '\\\\\\\\')", Type.VARCHAR);
    if (!escape.isEmpty()) {
      String escaped =
          Pattern.compile("(?s)" + Pattern.quote(escape) + "(.?)|\\\\")
              .matcher(call.constant(1))
              .replaceAll(
                  found -> {
                    String next = found.group(1) == null ? "\\" : found.group(1);
                    return Matcher.quoteReplacement("%_\\".contains(next) ? "\\" + next : next);
                  });
      pattern = new Value(Literals.string(escaped), Type.VARCHAR);
    }
    String side = call.name().contains("ilike") ? Texts.LOWER : "#1";
    return Template.fill(side, call.operand(0))
        + (call.name().startsWith("not") ? " NOT LIKE " : " LIKE ")
        + Template.fill(side, pattern);
  }

  private static String matchesWhole(Call call) {
    return call.fill(
        "(#1 RLIKE " + Literals.string("\\A(?:" + regex(call, 2).java() + ")\\z") + ")");
  }

  private static String extract(Call call, Regex regex) {
    int group = Integer.parseInt(call.constant(2, "0"));
    if (group > regex.groups()) {
      throw SparkSql.refusal(call.name() + " of a group that the pattern lacks");
    }
    return call.fill("%s(#1, %s, %d)".formatted(call.name(), Literals.string(regex.java()), group));
  }

  /**
   * Spark replaces every match, so for the first alone the pattern takes in all that precedes it.
   */
  private static String replace(Call call) {
    Regex regex = regex(call, 3);
    String rewrite = call.constant(2);
    boolean all = call.constant(3, "").contains("g");
    if (all && !rewrite.isEmpty()) {
      nonEmpty(call, regex);
    }
    boolean asItIs = all || (regex.java().startsWith("\\A") && !regex.java().contains("|"));
    String replacement =
        (asItIs ? "" : "$1")
            + REWRITE
                .matcher(rewrite)
                .replaceAll(
                    found ->
                        Matcher.quoteReplacement(rewritten(found.group(), regex, asItIs ? 0 : 2)));
    String pattern = asItIs ? regex.java() : "\\A((?s:.*?))(" + regex.java() + ")";
    return call.fill(
        "regexp_replace(#1, %s, %s)"
            .formatted(Literals.string(pattern), Literals.string(replacement)));
  }

  /** A digit is escaped too, lest it be read as part of a group's number. */
  private static String rewritten(String part, Regex regex, int addedGroups) {
    if (!part.startsWith("\\")) {
      return "\\" + part;
    } else if (part.equals("\\\\")) {
      return part;
    } else if (!part.matches(".\\d") || Integer.parseInt(part.substring(1)) > regex.groups()) {
      throw SparkSql.refusal("This " + part + " in a replacement");
    }
    return "$" + (Integer.parseInt(part.substring(1)) + addedGroups);
  }

  /** The engines go on differently after an empty match. */
  @CanIgnoreReturnValue
  private static Regex nonEmpty(Call call, Regex regex) {
    if (regex.mayMatchNothing()) {
      throw SparkSql.refusal(call.name() + " with a pattern that can match an empty text");
    }
    return regex;
  }

  private static Regex regex(Call call, int options) {
    return Regex.of(call.constant(1), call.constant(options, ""));
  }
}
