package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.TufaException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A pattern of RE2, which DuckDB uses, in Java's syntax.
 *
 * @param mayMatchNothing whether a match can be empty
 */
record Regex(String java, int groups, boolean mayMatchNothing) {
  private static final String ESCAPE =
      "\\\\(?:[pP]\\{\\w+}|[pP]\\w|x\\{\\p{XDigit}+}|x\\p{XDigit}{2}|.)";
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\[\\^?]?(?:\\[:\\w+:]|\\\\.|[^]])*+]|"
              + ESCAPE
              + "|\\(\\?P<\\w+>|\\(\\?[a-zA-Z-]*[:)]?|\\{\\d+(?:,\\d*)?}|.");
  private static final Pattern MEMBER = Pattern.compile("(?s)\\[:\\w+:]|" + ESCAPE + "|.");
  private static final String WORD = "[0-9A-Za-z_]";
  private static final ImmutableMap<String, String> ASSERTIONS =
      ImmutableMap.of(
          "^", "\\A",
          "\\A", "\\A",
          "$", "\\z",
          "\\z", "\\z",
          "\\b", "(?:(?<=%1$s)(?!%1$s)|(?<!%1$s)(?=%1$s))".formatted(WORD));

  static Regex of(String pattern, String options) {
    if (!options.matches("[cigs]*") || (options.contains("c") && options.contains("i"))) {
      throw SparkSql.refusal("The options '" + options + "' of a regular expression");
    }
    // With d, only a line feed ends a line, as in RE2.
    String flags = options.replaceAll("[cg]", "").replace("i", "iu");
    var java = new StringBuilder();
    var bare = new StringBuilder();
    boolean folds = options.contains("i") || pattern.matches("(?s).*\\(\\?\\w*i.*");
    for (String token : tokens(TOKEN, pattern)) {
      if (folds && token.matches("(?s).*(\\\\[pP]\\{?L[ult]|\\[:(upper|lower):]).*")) {
        throw refusal(token);
      }
      boolean assertion = ASSERTIONS.containsKey(token);
      java.append(assertion ? ASSERTIONS.get(token) : translated(token));
      bare.append(assertion ? "(?:)" : translated(token));
    }
    String whole =
        flags.isEmpty() && !pattern.contains(".")
            ? java.toString()
            : "(?d" + flags + ":" + java + ")";
    try {
      return new Regex(
          whole,
          Pattern.compile(whole).matcher("").groupCount(),
          Pattern.matches(bare.toString(), ""));
    } catch (PatternSyntaxException e) {
      throw refusal(pattern);
    }
  }

  private static String translated(String token) {
    if (token.startsWith("[")) {
      String start = token.startsWith("[^") ? "[^" : "[";
      return tokens(MEMBER, token.substring(start.length(), token.length() - 1)).stream()
          .map(Regex::member)
          .collect(joining("", start, "]"));
    } else if (token.startsWith("(?P<")) {
      return "(";
    } else if (token.startsWith("(?")) {
      if (!token.matches("\\(\\?[is]*[:)]")) {
        throw refusal(token);
      }
      return token.replace("i", "iu");
    }
    return token.startsWith("\\") ? escape(token) : token.equals("{") ? "\\{" : token;
  }

  private static String member(String token) {
    if (token.matches("\\[:(alpha|digit|alnum|upper|lower|punct|space|blank):]")) {
      return "\\p{"
          + Character.toUpperCase(token.charAt(2))
          + token.substring(3, token.length() - 2)
          + "}";
    } else if (token.startsWith("[:")) {
      throw refusal(token);
    }
    return token.startsWith("\\") ? escape(token) : "[]&^".contains(token) ? "\\" + token : token;
  }

  private static String escape(String token) {
    return switch (token) {
      case "\\s" -> "[\\t\\n\\f\\r ]";
      case "\\S" -> "[^\\t\\n\\f\\r ]";
      case "\\v" -> "\\x0B";
      default -> {
        if (!token.matches("\\\\([dDwWafnrt\\p{Punct} ]|x.+|[pP]([LMNPSZ]|\\{[LMNPSZ][a-z]?}))")) {
          throw refusal(token);
        }
        yield token;
      }
    };
  }

  private static List<String> tokens(Pattern token, String text) {
    return token.matcher(text).results().map(MatchResult::group).toList();
  }

  private static TufaException refusal(String part) {
    return SparkSql.refusal(part + " in a regular expression");
  }
}
