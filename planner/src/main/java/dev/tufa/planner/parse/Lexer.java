package dev.tufa.planner.parse;

import dev.tufa.grammar.generated.GrammarConstants;
import dev.tufa.grammar.generated.GrammarTokenManager;
import dev.tufa.grammar.generated.SimpleCharStream;
import dev.tufa.grammar.generated.Token;
import dev.tufa.grammar.generated.TokenMgrError;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts text into tokens, by Calcite's lexer. */
final class Lexer {
  private static final Pattern GAP =
      Pattern.compile("(?:\\s++|--[^\r\n]*+|/\\*(?!\\+)(?s:.*?)\\*/)*+");

  private Lexer() {}

  /**
   * The tokens, comments apart. The list stops short, with a token of kind {@code BEL}, at the
   * first character that starts none.
   */
  static List<Token> tokens(SqlText text) {
    String sql = text.sql();
    var characters = new OneColumnPerTab(sql);
    var lexer = new GrammarTokenManager(characters, GrammarConstants.DQID);
    List<Token> tokens = new ArrayList<>();
    int end = 0;
    while (true) {
      Matcher gap = GAP.matcher(sql).region(end, sql.length());
      int start = gap.lookingAt() ? gap.end() : end;
      if (start == sql.length()) {
        return tokens;
      }
      // Calcite would take // for a comment and drop the rest of the line, though it divides.
      Token token = sql.startsWith("//", start) ? null : next(lexer);
      if (token == null || token.kind == GrammarConstants.EOF) {
        tokens.add(text.token(GrammarConstants.BEL, start, sql.startsWith("//", start) ? 2 : 1));
        return tokens;
      }
      tokens.add(token);
      end = text.end(token);
    }
  }

  /** The next token; null at a bad character. */
  private static @Nullable Token next(GrammarTokenManager lexer) {
    try {
      return lexer.getNextToken();
    } catch (TokenMgrError e) {
      return null;
    }
  }

  private static final class OneColumnPerTab extends SimpleCharStream {
    OneColumnPerTab(String sql) {
      super(new StringReader(sql), 1, 1, sql.length() + 1);
      setTabSize(1);
    }
  }
}
