package dev.tufa.jdbc.catalog;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** JDBC's search patterns, which like names in SQL match in any letter case. */
final class SearchPattern {
  private static final Pattern PART = Pattern.compile("%+|\\\\?(.)", Pattern.DOTALL);

  private SearchPattern() {}

  static Predicate<String> of(@Nullable String pattern) {
    if (pattern == null) {
      return name -> true;
    }
    String regex =
        PART.matcher(pattern)
            .replaceAll(
                part ->
                    part.group(1) == null
                        ? ".*"
                        : part.group().equals("_")
                            ? "."
                            : Matcher.quoteReplacement(Pattern.quote(part.group(1))));
    return Pattern.compile("(?ius)" + regex).asMatchPredicate();
  }
}
