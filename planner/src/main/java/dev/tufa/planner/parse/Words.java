package dev.tufa.planner.parse;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.grammar.generated.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.util.Util;

/** A statement that Calcite's grammar does not know, read word by word. */
public final class Words {
  private final SqlText text;
  private final List<Token> tokens;
  private int next;

  /** A table's name, as it was typed. */
  public record Name(Optional<String> schema, String table) {}

  Words(SqlText text, List<Token> tokens) {
    this.text = text;
    this.tokens = tokens;
  }

  /** Reads these words or signs if they all come next, in any letter case. */
  public boolean accept(String... words) {
    boolean found =
        next + words.length <= tokens.size()
            && IntStream.range(0, words.length)
                .allMatch(i -> tokens.get(next + i).image.equalsIgnoreCase(words[i]));
    next += found ? words.length : 0;
    return found;
  }

  public void expect(String word, String usage) {
    if (!accept(word)) {
      throw misuse(usage);
    }
  }

  public void expectEnd(String usage) {
    if (next < tokens.size()) {
      throw misuse(usage);
    }
  }

  /** One or more names between dots. */
  public List<String> names(String usage) {
    List<String> names = new ArrayList<>();
    do {
      String image = take("\"(?s).+\"|[\\p{L}_][\\p{L}\\p{N}_$]*", usage);
      names.add(
          image.startsWith("\"")
              ? image.substring(1, image.length() - 1).replace("\"\"", "\"")
              : image);
    } while (accept("."));
    return names;
  }

  public Name table(String usage) {
    List<String> names = names(usage);
    String schema = String.join(".", Util.skipLast(names));
    return new Name(schema.isEmpty() ? Optional.empty() : Optional.of(schema), Util.last(names));
  }

  /** Reads a whole number, if one comes next. */
  public Optional<String> digits() {
    return next < tokens.size() && tokens.get(next).image.matches("\\d+")
        ? Optional.of(tokens.get(next++).image)
        : Optional.empty();
  }

  public String string(String usage) {
    return SqlParserUtil.parseString(take("(?s)'.*'", usage));
  }

  /** The rest of the statement, which must be a query, with its text. */
  public Statement.Query query(String usage) {
    return query(tokens.size(), usage);
  }

  /** The query that ends at the parenthesis which closes the one just read. */
  public Statement.Query enclosedQuery(String usage) {
    int end = next;
    for (int depth = 0; end < tokens.size(); end++) {
      depth += Parser.nesting(tokens.get(end));
      if (depth < 0) {
        break;
      }
    }
    Statement.Query query = query(end, usage);
    expect(")", usage);
    return query;
  }

  /** The text from here to the last word, with its hints and comments. */
  public String rest() {
    int start = text.end(tokens.get(next - 1));
    return text.sql().substring(start, text.end(Util.last(tokens))).strip();
  }

  /** An error at the next word, that ends with how to write the statement. */
  public TufaException misuse(String usage) {
    Token token = tokens.get(Math.min(next, tokens.size() - 1));
    return text.error(
        ErrorCode.SYNTAX, "Syntax error: write " + usage + ".", text.start(token), text.end(token));
  }

  private Statement.Query query(int end, String usage) {
    if (next == end || !Parser.startsQuery(tokens.get(next))) {
      throw misuse(usage);
    }
    List<Token> own = tokens.subList(next, end);
    next = end;
    return Parser.query(text, own);
  }

  private String take(String pattern, String usage) {
    if (next == tokens.size() || !tokens.get(next).image.matches(pattern)) {
      throw misuse(usage);
    }
    return tokens.get(next++).image;
  }
}
