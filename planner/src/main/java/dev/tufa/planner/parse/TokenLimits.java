package dev.tufa.planner.parse;

import com.google.common.collect.ImmutableSet;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.meter.Figures;
import dev.tufa.grammar.generated.Token;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Refuses, in one pass over the tokens, what would take the grammar long or overflow its stack. */
public final class TokenLimits {
  public static final int MAX_CHAIN = 250;
  public static final String LONG_CHAIN =
      "Operators, joins and unions may chain at most "
          + MAX_CHAIN
          + " deep. Group them with parentheses or WITH.";

  static final int MAX_TOKENS = 200_000;
  private static final int MAX_NESTING = 100;
  private static final int MAX_BRANCHES = 2_500;
  private static final int MAX_DIGITS = 1_000;

  private static final ImmutableSet<String> OPERATORS =
      ImmutableSet.of(
          "+", "-", "*", "/", "%", "^", "||", "::", "->>", "=", "<", ">", "<=", ">=", "<>", "!=",
          "[", "ARRAY", "BETWEEN", "ILIKE", "IN", "IS", "LIKE", "MATCHES", "MEANS", "NOT",
          "SIMILAR");
  private static final ImmutableSet<String> BRANCHES = ImmutableSet.of("AND", "OR", "WHEN");
  private static final ImmutableSet<String> LINKS =
      ImmutableSet.of("EXCEPT", "INTERSECT", "JOIN", "UNION");

  private final SqlText text;

  /** The counts inside one pair of brackets. */
  private static final class Level {
    int operators;
    int branches;
    int links;
  }

  TokenLimits(SqlText text) {
    this.text = text;
  }

  void check(List<Token> tokens) {
    Deque<Level> outer = new ArrayDeque<>();
    var level = new Level();
    int dimensions = 0;
    String before = "";
    for (Token token : tokens) {
      count(token, level);
      // A type nests once for each ARRAY or [] after it.
      String word = Keywords.word(token);
      if (word.equals("ARRAY") || (before.equals("[") && word.equals("]"))) {
        dimensions++;
      } else if (!word.equals("[")) {
        dimensions = 0;
      }
      before = word;
      if (Parser.nesting(token) > 0) {
        outer.push(level);
        level = new Level();
      } else if (Parser.nesting(token) < 0 && !outer.isEmpty()) {
        level = outer.pop();
      }
      if (Math.max(outer.size(), dimensions) > MAX_NESTING) {
        refuse(
            token,
            "Brackets and CASE may nest at most "
                + MAX_NESTING
                + " deep. Name the inner parts with WITH.");
      }
    }
  }

  void checkLength(List<Token> tokens) {
    if (tokens.size() > MAX_TOKENS) {
      refuse(
          tokens.get(MAX_TOKENS),
          "A statement may have at most %s words, values and signs. Put long lists of values in a file, and join to it."
              .formatted(Figures.count(MAX_TOKENS)));
    }
  }

  /** The exact depth of a chain is known only from the tree, so only a far longer one ends here. */
  private void count(Token token, Level level) {
    String word = Keywords.word(token);
    if (OPERATORS.contains(word)) {
      if (++level.operators > 4 * MAX_CHAIN) {
        refuse(token, LONG_CHAIN);
      }
    } else if (BRANCHES.contains(word)) {
      level.operators = 0;
      if (++level.branches > MAX_BRANCHES) {
        refuse(
            token,
            "One expression may have at most %s of AND, OR and WHEN. Use IN, or join to a table of the values."
                .formatted(Figures.count(MAX_BRANCHES)));
      }
    } else if (word.equals(",") || LINKS.contains(word)) {
      level.operators = 0;
      level.branches = 0;
      if (LINKS.contains(word) && ++level.links > 4 * MAX_CHAIN) {
        refuse(token, LONG_CHAIN);
      }
    } else if (Keywords.isNumber(token) && word.length() > MAX_DIGITS) {
      refuse(
          token,
          "A number may have at most %s. Round it.".formatted(Figures.count(MAX_DIGITS, "digit")));
    }
  }

  private void refuse(Token token, String message) {
    throw text.error(ErrorCode.LIMIT_EXCEEDED, message, text.start(token), text.end(token));
  }
}
