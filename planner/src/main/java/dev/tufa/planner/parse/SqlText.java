package dev.tufa.planner.parse;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.grammar.generated.Token;
import java.util.Arrays;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A statement as the user typed it, which errors point into. */
public final class SqlText {
  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
  private static final int CONTEXT = 50;

  private final String sql;
  private final int[] lineStarts;

  public SqlText(String sql) {
    this.sql = sql;
    this.lineStarts =
        IntStream.concat(
                IntStream.of(0), LINE_END.matcher(sql).results().mapToInt(MatchResult::end))
            .toArray();
  }

  /** The text at a position, with its white space squeezed. */
  public String at(SqlParserPos position) {
    return sql.substring(start(position), end(position)).replaceAll("\\s+", " ");
  }

  /** An error that shows its place, if the position has one. */
  public TufaException error(ErrorCode code, String message, SqlParserPos position) {
    return position.getLineNum() < 1
        ? new TufaException(code, message)
        : error(code, message, start(position), end(position));
  }

  TufaException error(ErrorCode code, String message, int start, int end) {
    int line = lineOf(start);
    int from = Math.max(lineStarts[line], start - CONTEXT);
    int lineEnd = line + 1 < lineStarts.length ? lineStarts[line + 1] : sql.length();
    String shown =
        sql.substring(from, Math.min(lineEnd, start + CONTEXT)).replace('\t', ' ').stripTrailing();
    int marked = Math.max(1, Math.min(end - from, shown.length()) - (start - from));
    return new TufaException(
        code,
        "%s\nAt line %d, column %d:\n  %s\n  %s%s"
            .formatted(
                message,
                line + 1,
                start - lineStarts[line] + 1,
                shown,
                " ".repeat(start - from),
                "^".repeat(marked)));
  }

  String sql() {
    return sql;
  }

  /** A token for some characters that the lexer made none of. */
  Token token(int kind, int start, int length) {
    var token = new Token();
    token.kind = kind;
    token.image = sql.substring(start, start + length);
    token.beginLine = lineOf(start) + 1;
    token.beginColumn = start - lineStarts[token.beginLine - 1] + 1;
    token.endLine = token.beginLine;
    token.endColumn = token.beginColumn + length - 1;
    return token;
  }

  private int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found : -found - 2;
  }

  int start(Token token) {
    return offset(token.beginLine, token.beginColumn);
  }

  int end(Token token) {
    return start(token) + token.image.length();
  }

  private int start(SqlParserPos position) {
    return offset(position.getLineNum(), position.getColumnNum());
  }

  private int end(SqlParserPos position) {
    return offset(position.getEndLineNum(), position.getEndColumnNum() + 1);
  }

  private int offset(int line, int column) {
    return Math.min(sql.length(), lineStarts[Math.max(1, line) - 1] + column - 1);
  }
}
