package dev.tufa.planner.parse;

import dev.tufa.grammar.generated.GrammarConstants;
import dev.tufa.grammar.generated.Token;
import java.util.Optional;

/**
 * Tokens that no statement may have. Some mean something to DuckDB, and Calcite's parser would pass
 * over them or take them for aliases, and so give other rows in silence.
 */
final class StrayTokens {
  private StrayTokens() {}

  /** What to do about a token, if it is a stray one between these neighbours. */
  static Optional<String> cure(Token before, Token token, Token after) {
    if (Keywords.isNumber(before)
        && before.endLine == token.beginLine
        && before.endColumn + 1 == token.beginColumn
        && token.kind == GrammarConstants.IDENTIFIER) {
      return Optional.of("Write a number in plain digits, with a space after it.");
    }
    boolean named = before.kind == GrammarConstants.AS || before.kind == GrammarConstants.DOT;
    boolean beforeJoin = after.kind == GrammarConstants.JOIN && !named;
    String cure =
        switch (Keywords.word(token)) {
          case "'", "\"" -> "Close this quote. A quote inside a string is written twice: 'it''s'.";
          case "‘", "’", "“", "”" -> "Use straight quotes: ' around a string, \" around a name.";
          case "\u00a0" -> "It is a no-break space; type a plain one.";
          case "//" -> "Start a comment with --, and divide whole numbers with divide(a, b).";

          case "/" -> token.kind == GrammarConstants.BEL ? "Close this comment with */." : "";
          case ";" -> "Run one statement at a time.";
          case "ANTI" -> beforeJoin ? "Write WHERE NOT EXISTS (SELECT ...)." : "";
          case "SEMI" -> beforeJoin ? "Write WHERE EXISTS (SELECT ...)." : "";
          case "POSITIONAL" -> beforeJoin ? "Join on ROW_NUMBER() OVER ()." : "";
          case "ISNULL", "NOTNULL" ->
              named ? "" : "Write IS NULL or IS NOT NULL, or COALESCE for a default.";
          default ->
              token.kind == GrammarConstants.BEL
                  ? "If it is part of a name, put the name in double quotes."
                  : "";
        };
    return cure.isEmpty() ? Optional.empty() : Optional.of(cure);
  }
}
