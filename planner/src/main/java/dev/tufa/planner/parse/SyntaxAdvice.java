package dev.tufa.planner.parse;

import com.google.common.collect.ImmutableList;
import dev.tufa.core.Names;
import dev.tufa.grammar.generated.GrammarConstants;
import dev.tufa.grammar.generated.ParseException;
import dev.tufa.grammar.generated.Token;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Words a syntax error, with the cure where the usual slips give it away. */
final class SyntaxAdvice {
  private static final int MOST_EXPECTED = 3;
  private static final ImmutableList<String> OFTEN_MISSPELT =
      ImmutableList.of(
          "SELECT",
          "DISTINCT",
          "FROM",
          "JOIN",
          "WHERE",
          "GROUP",
          "HAVING",
          "ORDER",
          "LIMIT",
          "BETWEEN",
          "MEANS",
          "MATCHES",
          "USING",
          "INTO");

  private SyntaxAdvice() {}

  static String of(ParseException error) {
    Token before = error.currentToken;
    Token token = before.next;
    String problem =
        token.kind == GrammarConstants.EOF
            ? "the statement ends too soon"
            : "did not expect " + token.image;
    return "Syntax error: " + problem + ". " + cure(error, before, token);
  }

  private static String cure(ParseException error, Token before, Token token) {
    if (Keywords.RESERVED.contains(Keywords.word(token)) && before.kind == GrammarConstants.COMMA) {
      return "Remove the comma before it or, if it is a name, put it in double quotes.";
    }
    // A misspelt keyword passes for an alias, so the parser often stumbles one token later.

    for (Token suspect : List.of(token, before)) {
      if (suspect.kind == GrammarConstants.IDENTIFIER && suspect.image.length() > 3) {
        Optional<String> near =
            Names.nearest(suspect.image, OFTEN_MISSPELT)
                .filter(word -> !word.equalsIgnoreCase(suspect.image));
        if (near.isPresent()) {
          return "Did you mean " + near.get() + " for " + suspect.image + "?";
        }
      }
    }
    return expected(error);
  }

  /** What could have come instead, leaving out what would merely continue an expression. */
  private static String expected(ParseException error) {
    Set<Integer> kinds = new HashSet<>();
    Arrays.stream(error.expectedTokenSequences).forEach(sequence -> kinds.add(sequence[0]));
    if (kinds.contains(GrammarConstants.IDENTIFIER) && !kinds.contains(GrammarConstants.COMMA)) {
      return kinds.contains(GrammarConstants.QUOTED_STRING)
          ? "Expected a value."
          : "Expected a name.";
    }
    List<String> words =
        kinds.stream()
            .filter(kind -> kind == GrammarConstants.RPAREN || isClauseWord(error.tokenImage[kind]))
            .map(kind -> error.tokenImage[kind].replace("\"", ""))
            .sorted()
            .toList();
    return words.isEmpty() || words.size() > MOST_EXPECTED
        ? ""
        : "Expected " + String.join(" or ", words) + ".";
  }

  private static boolean isClauseWord(String image) {
    return image.matches("\"(AS|BY|END|FROM|INTO|JOIN|THEN|WHEN)\"");
  }
}
