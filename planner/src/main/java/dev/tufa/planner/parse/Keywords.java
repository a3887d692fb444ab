package dev.tufa.planner.parse;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import dev.tufa.grammar.generated.GrammarConstants;
import dev.tufa.grammar.generated.Token;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/**
 * Decides whether a word is a keyword or a name.
 *
 * <p>Calcite reserves some 300 words, among them {@code date}, {@code value} and {@code user},
 * which people call their columns. Tufa reserves a few, takes some more as keywords only between
 * the right neighbours, and takes every other word as a name.
 */
final class Keywords {
  static final ImmutableSet<String> RESERVED =
      words(
          """
      ALL AND ANY ARRAY AS ASC ASOF BETWEEN BOTH BY CASE CAST CROSS DESC DISTINCT ELSE END EXCEPT FALSE
      FETCH FOR FROM FULL GROUP HAVING ILIKE IN INNER INTERSECT INTO IS JOIN LATERAL LEADING LEFT LIKE
      LIMIT NATURAL NOT NULL OFFSET ON OR ORDER OUTER QUALIFY RIGHT SELECT SOME TABLE THEN TRAILING
      TRUE UNION USING WHEN WHERE WITH""");

  /** Calcite's grammar knows these as keywords, and lets them be names too. */
  private static final ImmutableSet<String> UNRESERVED =
      words(
          "EXCLUDE FOLLOWING IGNORE NULLS ORDINALITY OTHERS PRECEDING RESPECT SETS TIES UNBOUNDED");

  private static final ImmutableSet<String> BEFORE_PARENTHESIS =
      words(
          """
      ARRAY_AGG CLASSIFY CLUSTER CUBE EXISTS EXTRACT FILTER INFER POSITION ROLLUP ROW SCORE STRING_AGG SUBSTRING
      TRY_CAST UNNEST VALUES""");
  private static final ImmutableSet<String> TYPES =
      words("DATE DATETIME DECIMAL TIME TIMESTAMP TIMESTAMPTZ UUID");
  private static final ImmutableSet<String> ENDS_OF_VALUES = words(") ] ? END NULL TRUE FALSE");
  private static final ImmutableSet<String> STARTS_OF_VALUES =
      words("( [ ? - CASE CAST NULL TRUE FALSE");
  private static final ImmutableSet<String> STARTS_OF_FRAMES =
      words("BETWEEN CURRENT UNBOUNDED INTERVAL");
  private static final ImmutableSet<String> STARTS_OF_QUERIES = words("SELECT VALUES WITH");
  private static final Pattern WORD = Pattern.compile("\\w+");

  private Keywords() {}

  /** The kind of token that the parser should see, given the tokens by their distance from it. */
  static int kind(IntFunction<Token> around) {
    Token earlier = around.apply(-2);
    Token before = around.apply(-1);
    Token token = around.apply(0);
    Token after = around.apply(1);
    Token later = around.apply(2);
    String word = word(token);
    if (isNumber(token) || !WORD.matcher(word).matches()) {
      return token.kind;
    }
    if (is(before, ".") || (is(before, "AS") && !STARTS_OF_QUERIES.contains(word))) {
      return GrammarConstants.IDENTIFIER;
    }
    if (word.equals("INTERVAL") && (isString(after) || isNumber(after) || is(after, "("))) {
      return GrammarConstants.INTERVAL_PREFIX;
    }
    if (TYPES.contains(word) && isString(after)) {
      return GrammarConstants.TYPE_PREFIX;
    }
    boolean keyword =
        switch (word) {
          case "MEANS", "MATCHES" ->
              endsValue(is(before, "NOT") ? earlier : before)
                  && (startsValue(after)
                      || ((is(after, "LEFT") || is(after, "RIGHT")) && is(later, "(")));
          case "CURRENT" -> is(after, "ROW");
          case "ESCAPE" -> isString(after);
          case "FIRST", "LAST" -> is(before, "NULLS") || is(before, "FETCH");
          case "GROUPING" -> is(after, "(") || is(after, "SETS");
          case "NEXT" -> is(before, "FETCH");
          case "NO" -> is(before, "EXCLUDE") && is(after, "OTHERS");
          case "ONLY" ->
              before.kind == GrammarConstants.ROW || before.kind == GrammarConstants.ROWS;
          case "OVER" -> is(before, ")") || is(before, "NULLS");
          case "PARTITION" -> is(after, "BY");
          case "RANGE" -> startsFrame(after, later, around.apply(3));
          case "RECURSIVE" -> is(before, "WITH");
          case "ROW" -> is(after, "(") || is(before, "CURRENT") || countsRows(earlier, before);
          case "ROWS" -> startsFrame(after, later, around.apply(3)) || countsRows(earlier, before);
          case "SIMILAR" -> is(after, "TO");
          case "TO" -> is(before, "SIMILAR");
          case "TRIM" -> is(after, "(") && !hasSeveralOperands(around);
          case "UNKNOWN" -> is(before, "IS") || (is(earlier, "IS") && is(before, "NOT"));
          case "WINDOW" -> is(later, "AS") && startsValue(after);
          case "WITHIN" -> is(before, ")") && is(after, "GROUP") && !is(later, "BY");
          default ->
              RESERVED.contains(word)
                  || UNRESERVED.contains(word)
                  || (BEFORE_PARENTHESIS.contains(word) && is(after, "("));
        };
    return keyword ? token.kind : GrammarConstants.IDENTIFIER;
  }

  static String word(Token token) {
    return token.image.toUpperCase(Locale.ROOT);
  }

  private static boolean is(Token token, String word) {
    return token.image.equalsIgnoreCase(word);
  }

  /**
   * Whether ROWS or RANGE opens a frame, and is not a column as in {@code range BETWEEN 1 AND 5}.
   */
  private static boolean startsFrame(Token after, Token later, Token last) {
    if (is(after, "BETWEEN") && isNumber(later)) {
      return is(last, "PRECEDING") || is(last, "FOLLOWING");
    }
    if (is(after, "BETWEEN")) {
      return STARTS_OF_FRAMES.contains(word(later));
    }
    return isNumber(after) || STARTS_OF_FRAMES.contains(word(after));
  }

  /** Whether the parenthesis after a word holds a comma of its own. */
  private static boolean hasSeveralOperands(IntFunction<Token> around) {
    for (int at = 2, depth = 1; depth > 0 && around.apply(at).kind != GrammarConstants.EOF; at++) {
      Token token = around.apply(at);
      if (depth == 1 && is(token, ",")) {
        return true;
      }
      depth += is(token, "(") || is(token, "[") ? 1 : is(token, ")") || is(token, "]") ? -1 : 0;
    }
    return false;
  }

  private static boolean countsRows(Token earlier, Token before) {
    return (isNumber(before) || is(before, "?"))
        && (is(earlier, "OFFSET") || is(earlier, "FIRST") || is(earlier, "NEXT"));
  }

  private static boolean endsValue(Token token) {
    return isOperand(token) || ENDS_OF_VALUES.contains(word(token));
  }

  private static boolean startsValue(Token token) {
    return isOperand(token) || STARTS_OF_VALUES.contains(word(token));
  }

  private static boolean isOperand(Token token) {
    return isString(token)
        || token.kind == GrammarConstants.IDENTIFIER
        || token.kind == GrammarConstants.QUOTED_IDENTIFIER
        || (WORD.matcher(token.image).matches() && !RESERVED.contains(word(token)));
  }

  private static boolean isString(Token token) {
    return token.image.length() > 1 && token.image.endsWith("'");
  }

  static boolean isNumber(Token token) {
    return token.kind == GrammarConstants.UNSIGNED_INTEGER_LITERAL
        || token.kind == GrammarConstants.DECIMAL_NUMERIC_LITERAL
        || token.kind == GrammarConstants.APPROX_NUMERIC_LITERAL;
  }

  private static ImmutableSet<String> words(String text) {
    return ImmutableSet.copyOf(Splitter.onPattern("\\s+").split(text));
  }
}
