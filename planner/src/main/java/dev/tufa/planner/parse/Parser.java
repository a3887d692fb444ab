package dev.tufa.planner.parse;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.settings.Settings;
import dev.tufa.grammar.Syntax;
import dev.tufa.grammar.generated.Grammar;
import dev.tufa.grammar.generated.GrammarConstants;
import dev.tufa.grammar.generated.ParseException;
import dev.tufa.grammar.generated.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.util.Util;

/** Parses statements. */
public final class Parser {
  public static final int MAX_LENGTH = 1_000_000;
  private static final ImmutableSet<String> FIRST_WORDS =
      ImmutableSet.of("SELECT", "WITH", "VALUES", "EXPLAIN", "SET", "RESET", "TEACH", "FORGET");
  private static final ImmutableSet<String> COMMANDS =
      ImmutableSet.of(
          "CREATE", "DROP", "REFRESH", "COPY", "COMMENT", "REMEMBER", "SHOW", "DESCRIBE", "DESC");

  private static final ImmutableSet<String> EXPLAIN_OPTIONS =
      ImmutableSet.of("SAMPLE", "ANALYZE", "ANALYSE", "PLAN", "FOR");

  private final SqlText text;
  private final List<Token> tokens;
  private List<Statement.Assignment> hints = List.of();

  private Parser(SqlText text) {
    this(text, Lexer.tokens(text, TokenLimits.MAX_TOKENS + 1));
  }

  private Parser(SqlText text, List<Token> tokens) {
    this.text = text;
    this.tokens = tokens;
  }

  /** Parses one statement, which may end with a semicolon. */
  public static Statement parse(String sql) {
    if (sql.length() > MAX_LENGTH) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "A statement may have at most %s. Put long lists of values in a file, and join to it."
              .formatted(Figures.count(MAX_LENGTH, "character")));
    }
    return new Parser(new SqlText(sql)).statement();
  }

  /** The name of the ROW type that has these fields, such as {@code name VARCHAR, size INTEGER}. */
  public static String rowType(String fields) {
    var parser = new Parser(new SqlText("SELECT NULL::ROW(" + fields + ")"));
    new TokenLimits(parser.text).check(parser.tokens);
    parser.checkTokens();
    if (parser.tree() instanceof SqlSelect select
        && select.getFrom() == null
        && select.getSelectList().size() == 1
        && select.getSelectList().get(0) instanceof SqlCall cast
        && cast.getOperator().equals(Syntax.CAST)
        && cast.operand(0) instanceof SqlLiteral) {
      return cast.<SqlDataTypeSpec>operand(1).getTypeName().getSimple();
    }
    throw new TufaException(ErrorCode.SYNTAX, "These are not names and types: " + fields);
  }

  /** Cuts a script at its semicolons. What cannot be read is left for parsing to report. */
  public static List<String> split(String script) {
    var text = new SqlText(script);
    List<String> statements = new ArrayList<>();
    int start = -1;
    for (Token token : Lexer.tokens(text)) {
      if (token.kind != GrammarConstants.SEMICOLON) {
        start = start < 0 ? text.start(token) : start;
      } else if (start >= 0) {
        statements.add(script.substring(start, text.start(token)));
        start = -1;
      }
    }
    if (start >= 0) {
      statements.add(script.substring(start).stripTrailing());
    }
    return statements;
  }

  /** A statement with a question mark for each string and number, and without its comments. */
  public static String withoutValues(String sql) {
    var text = new SqlText(sql);
    var masked = new StringBuilder();
    int end = 0;
    for (Token token : Lexer.tokens(text)) {
      masked.append(text.start(token) > end ? " " : "");
      masked.append(Keywords.isNumber(token) || token.image.endsWith("'") ? "?" : token.image);
      end = text.end(token);
    }
    return masked.toString().strip();
  }

  private Statement statement() {
    var limits = new TokenLimits(text);
    limits.checkLength(tokens);
    hints = Hints.remove(tokens, text);
    limits.check(tokens);
    while (!tokens.isEmpty() && Util.last(tokens).kind == GrammarConstants.SEMICOLON) {
      tokens.remove(tokens.size() - 1);
    }
    if (tokens.isEmpty()) {
      throw new TufaException(
          ErrorCode.SYNTAX, "The statement is empty. Type a query, such as SELECT 1.");
    }
    checkTokens();
    Token first = tokens.get(0);
    if (first.kind == GrammarConstants.SET) {
      return assignment();
    }
    if (COMMANDS.contains(Keywords.word(first)) || forgetsRecord()) {
      return new Statement.Other(
          Keywords.word(first), new Words(text, tokens), parameters(tokens), hints);
    }
    if (first.kind != GrammarConstants.LPAREN && !FIRST_WORDS.contains(Keywords.word(first))) {
      throw error(
          ErrorCode.SYNTAX,
          first,
          "Syntax error: a statement starts with "
              + String.join(", ", Sets.union(FIRST_WORDS, COMMANDS))
                  .replaceFirst(", (\\w+)$", " or $1")
              + ". "
              + (Keywords.word(first).matches("EXIT|QUIT|HELP")
                  ? "In the shell, try !tables, !columns TABLE, !help or !quit."
                  : Names.didYouMean(first.image, Sets.union(FIRST_WORDS, COMMANDS))));
    }
    return switch (Keywords.word(first)) {
      case "EXPLAIN" -> explain();
      case "RESET" -> reset();
      case "TEACH" -> teach();
      case "FORGET" -> {
        replace(0, GrammarConstants.SELECT, "SELECT");
        yield new Statement.Forget(query());
      }
      default -> query();
    };
  }

  /** A column may be called memory, too, but then MEANS follows. */
  private boolean forgetsRecord() {
    return tokens.size() > 1
        && Keywords.word(tokens.get(0)).equals("FORGET")
        && Keywords.word(tokens.get(1)).matches("MEMORY|CONVERSATION")
        && tokens.stream().noneMatch(token -> Keywords.word(token).equals("MEANS"));
  }

  private Statement explain() {
    int next = 1;
    Statement.Explain.Depth depth = Statement.Explain.Depth.PLAIN;
    while (next < tokens.size() && EXPLAIN_OPTIONS.contains(Keywords.word(tokens.get(next)))) {
      depth =
          switch (Keywords.word(tokens.get(next++))) {
            case "SAMPLE" -> Statement.Explain.Depth.SAMPLE;
            case "PLAN", "FOR" -> depth;
            default -> Statement.Explain.Depth.ANALYZE;
          };
    }
    Token last = tokens.get(next - 1);
    tokens.subList(0, next).clear();
    if (tokens.isEmpty() || !startsQuery(tokens.get(0))) {
      throw error(
          ErrorCode.SYNTAX,
          tokens.isEmpty() ? last : tokens.get(0),
          "Syntax error: write EXPLAIN, EXPLAIN SAMPLE or EXPLAIN ANALYZE, and then a query.");
    }
    return new Statement.Explain(query(), depth);
  }

  /** With SELECT for TEACH and a comma for its AS, the statement is a query. */
  private Statement teach() {
    replace(0, GrammarConstants.SELECT, "SELECT");
    for (int i = 0, depth = 0; i < tokens.size(); depth += nesting(tokens.get(i++))) {
      if (depth == 0 && tokens.get(i).kind == GrammarConstants.AS) {
        replace(i, GrammarConstants.COMMA, ",");
        return new Statement.Teach(query());
      }
    }
    throw error(
        ErrorCode.SYNTAX,
        tokens.get(0),
        "Syntax error: write TEACH body MEANS '...' AS verdict FROM checked.");
  }

  private void replace(int index, int kind, String image) {
    tokens.get(index).kind = kind;
    tokens.get(index).image = image;
  }

  static boolean startsQuery(Token token) {
    return token.image.matches("(?i)SELECT|WITH|VALUES|\\(");
  }

  static int nesting(Token token) {
    return switch (token.kind) {
      case GrammarConstants.LPAREN, GrammarConstants.LBRACKET, GrammarConstants.CASE -> 1;
      case GrammarConstants.RPAREN, GrammarConstants.RBRACKET, GrammarConstants.END -> -1;
      default -> 0;
    };
  }

  private void checkTokens() {
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      Optional<String> cure =
          StrayTokens.cure(
              tokens.get(Math.max(0, i - 1)),
              token,
              tokens.get(Math.min(tokens.size() - 1, i + 1)));
      if (cure.isPresent()) {
        throw error(
            ErrorCode.SYNTAX,
            token,
            "Syntax error: did not expect " + token.image + ". " + cure.get());
      }
    }
  }

  /** The value is read as text, so that {@code $2} and {@code none} need no quotes. */
  private Statement assignment() {
    int sign =
        Iterables.indexOf(
            tokens,
            token -> token.kind == GrammarConstants.EQ || token.kind == GrammarConstants.TO);
    if (sign < 2 || sign == tokens.size() - 1 || !hints.isEmpty()) {
      throw error(ErrorCode.SYNTAX, tokens.get(0), "Syntax error: write SET name = value.");
    }
    String value = between(sign + 1, tokens.size() - 1);
    boolean quoted =
        sign == tokens.size() - 2 && tokens.get(sign + 1).kind == GrammarConstants.QUOTED_STRING;
    return new Statement.Assignment(
        between(1, sign - 1), quoted ? SqlParserUtil.parseString(value) : value);
  }

  private Statement reset() {
    if (tokens.size() != 2 || !hints.isEmpty()) {
      throw error(ErrorCode.SYNTAX, tokens.get(0), "Syntax error: write RESET name, or RESET ALL.");
    }
    return new Statement.Reset(
        Optional.of(between(1, 1)).filter(name -> !name.equalsIgnoreCase("ALL")));
  }

  private String between(int first, int last) {
    return text.sql().substring(text.start(tokens.get(first)), text.end(tokens.get(last)));
  }

  private Statement.Query query() {
    return new Statement.Query(text, tree(), parameters(tokens), hints);
  }

  /** The query that some of a statement's tokens make. */
  static Statement.Query query(SqlText text, List<Token> tokens) {
    return new Parser(text, tokens).query();
  }

  private static int parameters(List<Token> tokens) {
    return (int) tokens.stream().filter(token -> token.kind == GrammarConstants.HOOK).count();
  }

  private SqlNode tree() {
    var grammar =
        new Grammar(
            new TokenFeed(
                tokens, text.token(GrammarConstants.EOF, text.end(Util.last(tokens)), 0)));
    grammar.setConformance(Conformance.INSTANCE);
    grammar.setQuotedCasing(Casing.UNCHANGED);
    grammar.setUnquotedCasing(Casing.UNCHANGED);
    grammar.setIdentifierMaxLength(MAX_LENGTH);
    try {
      return grammar.SqlStmtEof();
    } catch (ParseException e) {
      throw error(ErrorCode.SYNTAX, e.currentToken.next, SyntaxAdvice.of(e));
    } catch (CalciteContextException e) {
      throw text.error(
          ErrorCode.SYNTAX,
          "Syntax error: " + requireNonNull(e.getCause()).getMessage() + ".",
          new SqlParserPos(
              e.getPosLine(), e.getPosColumn(), e.getEndPosLine(), e.getEndPosColumn()));
    }
  }

  /** The line is not shown if someone may have put a key or a password in it. */
  private TufaException error(ErrorCode code, Token token, String message) {
    if (code == ErrorCode.SYNTAX && Settings.mentionsSecret(text.sql())) {
      return new TufaException(code, message.strip());
    }
    return text.error(code, message.strip(), text.start(token), text.end(token));
  }
}
