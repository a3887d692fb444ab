package dev.tufa.planner.parse;

import dev.tufa.grammar.generated.GrammarTokenManager;
import dev.tufa.grammar.generated.SimpleCharStream;
import dev.tufa.grammar.generated.Token;
import java.io.Reader;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** Hands the parser tokens that {@link Keywords} has sorted into keywords and names. */
final class TokenFeed extends GrammarTokenManager {
  private final Iterator<Token> remaining;
  private final Token end;

  TokenFeed(List<Token> tokens, Token end) {
    super(new SimpleCharStream(Reader.nullReader()));
    for (int i = 0; i < tokens.size(); i++) {
      int at = i;
      tokens.get(i).kind =
          Keywords.kind(
              offset ->
                  at + offset >= 0 && at + offset < tokens.size() ? tokens.get(at + offset) : end);
    }
    for (int i = 0; i + 2 < tokens.size(); i++) {
      // DuckDB writes f(x IGNORE NULLS), where Calcite expects f(x) IGNORE NULLS.
      if (Keywords.word(tokens.get(i)).matches("IGNORE|RESPECT")
          && tokens.get(i + 1).kind == NULLS
          && tokens.get(i + 2).kind == RPAREN) {
        Collections.rotate(tokens.subList(i, i + 3), 1);
      }
    }
    this.remaining = tokens.iterator();
    this.end = end;
  }

  @Override
  public Token getNextToken() {
    return remaining.hasNext() ? remaining.next() : end;
  }
}
