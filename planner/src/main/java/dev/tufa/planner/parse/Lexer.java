package dev.tufa.planner.parse;

import dev.tufa.grammar.generated.GrammarConstants;
import dev.tufa.grammar.generated.GrammarTokenManager;
import dev.tufa.grammar.generated.SimpleCharStream;
import dev.tufa.grammar.generated.Token;
import dev.tufa.grammar.generated.TokenMgrError;
import java.io.EOFException;
import java.io.IOException;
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
    return tokens(text, Integer.MAX_VALUE);
  }

  /** The same, but no more than so many. */
  static List<Token> tokens(SqlText text, int most) {
    String sql = text.sql();
    var characters = new Characters(sql);
    var lexer = new GrammarTokenManager(characters, GrammarConstants.DQID);
    List<Token> tokens = new ArrayList<>();
    int end = 0;
    while (true) {
      Matcher gap = GAP.matcher(sql).region(end, sql.length());
      int start = gap.lookingAt() ? gap.end() : end;
      if (start == sql.length() || tokens.size() == most) {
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

  /**
   * The lexer would read all the rest of {@code a-b-c} or {@code a::b::c} for each of its words, in
   * case it names a collation. So the input seems to end where no number or name could go on.
   */
  private static final class Characters extends SimpleCharStream {
    /** As in {@code 1.5e-3}. */
    private static final int MOST_SIGNS = 2;

    private boolean first;
    private boolean inWord;
    private int signs;

    Characters(String sql) {
      super(new StringReader(sql), 1, 1, sql.length() + 1);
      setTabSize(1);
    }

    @Override
    public char BeginToken() throws IOException {
      first = true;
      signs = 0;
      return super.BeginToken();
    }

    @Override
    public char readChar() throws IOException {
      char next = super.readChar();
      boolean letter = Character.isJavaIdentifierPart(next);
      boolean sign = next == '.' || next == '-' || next == ':';
      inWord = first ? letter : inWord && (letter || sign);
      first = false;
      if (inWord && sign && ++signs > MOST_SIGNS) {
        backup(1);
        throw new EOFException();
      }
      return next;
    }
  }
}
