package dev.tufa.planner.rewrite;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.tufa.grammar.Syntax;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Allows a proposal only if it is a pure function of its inputs, and cheap for any text. It reads
 * the syntax, because the engine already evaluates constants while it finds their types, and cannot
 * be interrupted inside one call.
 */
final class Vetting {
  private static final int MOST_STEPS = 1_500;

  /** Calcite recurses on an expression at every stage, and must not run out of stack. */
  private static final int DEEPEST = 100;

  /** No value may be longer than so many characters, for inputs of {@link #USUAL_TEXT}. */
  private static final double LONGEST_VALUE = 5_000;

  private static final double USUAL_TEXT = 100;

  private static final CharMatcher PERCENT = CharMatcher.is('%');

  /**
   * Unless a pattern is plain, the engine backtracks once more for each {@code %} before its end.
   */
  private static final int MOST_WILDCARDS = 2;

  /** None gives a value much longer than its operands together. */
  private static final ImmutableSet<String> FUNCTIONS =
      words(
          """
      abs ascii ceil ceiling char_length character_length chr coalesce concat contains date date_part \
      date_trunc day dayname dayofweek ends_with floor greatest hour if ifnull instr isodow lcase least \
      left len length list_contains list_extract lower ltrim make_date minute mod month monthname \
      nfc_normalize nullif prefix quarter regexp_extract regexp_full_match regexp_matches \
      regexp_replace regexp_split_to_array replace reverse right round rtrim second sign split_part \
      starts_with str_split strftime string_split string_to_array strip_accents strpos strptime substr \
      substring suffix translate trim trunc try_strptime ucase unicode upper year""");

  /** The engine writes out their operands several times. */
  private static final ImmutableSet<String> MACROS = words("nullif split_part between");

  private static final Pattern TYPES =
      Pattern.compile(
          "(?i)BOOL(EAN)?|(TINY|SMALL|BIG|HUGE)?INT|INTEGER|(DECIMAL|NUMERIC|VARCHAR)( ?\\([\\d, ]+\\))?|DOUBLE( PRECISION)?|FLOAT|REAL|TEXT|STRING|DATE|TIME|TIMESTAMP");

  private static final ImmutableSet<SqlKind> KINDS =
      Sets.immutableEnumSet(
          SqlKind.AND,
          SqlKind.OR,
          SqlKind.NOT,
          SqlKind.EQUALS,
          SqlKind.NOT_EQUALS,
          SqlKind.LESS_THAN,
          SqlKind.LESS_THAN_OR_EQUAL,
          SqlKind.GREATER_THAN,
          SqlKind.GREATER_THAN_OR_EQUAL,
          SqlKind.IS_NULL,
          SqlKind.IS_NOT_NULL,
          SqlKind.IS_TRUE,
          SqlKind.IS_NOT_TRUE,
          SqlKind.IS_FALSE,
          SqlKind.IS_NOT_FALSE,
          SqlKind.IN,
          SqlKind.NOT_IN,
          SqlKind.BETWEEN,
          SqlKind.LIKE,
          SqlKind.SIMILAR,
          SqlKind.CASE,
          SqlKind.PLUS,
          SqlKind.MINUS,
          SqlKind.TIMES,
          SqlKind.DIVIDE,
          SqlKind.MOD,
          SqlKind.MINUS_PREFIX,
          SqlKind.CAST,
          SqlKind.SAFE_CAST,
          SqlKind.ITEM,
          SqlKind.EXTRACT,
          SqlKind.POSITION,
          SqlKind.TRIM);

  private final List<String> inputs;
  private long steps;
  private int depth;

  Vetting(List<String> inputs) {
    this.inputs = inputs;
  }

  boolean allows(SqlNode expression) {
    return length(expression, 1) <= LONGEST_VALUE;
  }

  /** The most characters that a node's value can have; infinite if the node is not allowed. */
  private double length(@Nullable SqlNode node, long copies) {
    steps += copies;
    if (steps > MOST_STEPS || depth > DEEPEST) {
      return Double.POSITIVE_INFINITY;
    } else if (node == null || node instanceof SqlLiteral || node instanceof SqlIntervalQualifier) {
      return literal(node).map(String::length).orElse(1);
    } else if (node instanceof SqlIdentifier name
        && name.isSimple()
        && inputs.contains(name.getSimple().toLowerCase(Locale.ROOT))) {
      return USUAL_TEXT;
    } else if (node instanceof SqlDataTypeSpec type
        && TYPES.matcher(type.getTypeName().getSimple()).matches()) {
      return 0;
    } else if (node instanceof SqlNodeList list) {
      return list.stream().mapToDouble(item -> length(item, copies)).max().orElse(0);
    }
    return node instanceof SqlCall call && isPure(call) && hasTamePattern(call)
        ? lengthOfCall(call, copies)
        : Double.POSITIVE_INFINITY;
  }

  private double lengthOfCall(SqlCall call, long copies) {
    String name = name(call);
    long each =
        MACROS.contains(call.getKind() == SqlKind.BETWEEN ? "between" : name) ? 3 * copies : copies;
    depth++;
    double[] operands =
        call.getOperandList().stream().mapToDouble(operand -> length(operand, each)).toArray();
    depth--;
    double longest = Arrays.stream(operands).max().orElse(0);
    if (longest > LONGEST_VALUE) {
      return longest;
    }
    return switch (name) {
      case "||", "concat" -> Arrays.stream(operands).sum();
      case "replace", "regexp_replace" -> longest * growth(call);
      // Each quotes or expands what it is given, so that nesting them multiplies.
      case "strftime" -> 10 * longest;
      case "string_split", "str_split", "string_to_array", "regexp_split_to_array" -> 3 * longest;
      default -> longest;
    };
  }

  /** How many times longer a replacement can make a text. */
  private static double growth(SqlCall call) {
    Optional<String> from = literal(call, 1);
    Optional<String> to = literal(call, 2);
    if (from.isEmpty() || to.isEmpty()) {
      return Double.POSITIVE_INFINITY;
    }
    return Math.max(
        1,
        name(call).equals("replace")
            ? (double) to.get().length() / Math.max(1, from.get().length())
            : to.get().isEmpty() ? 1 : 1 + to.get().length());
  }

  private static boolean isPure(SqlCall call) {
    SqlOperator operator = call.getOperator();
    return operator instanceof SqlUnresolvedFunction
        ? FUNCTIONS.contains(name(call))
        : KINDS.contains(call.getKind())
            || List.of(Syntax.CAST, Syntax.CONCAT, SqlStdOperatorTable.SUBSTRING)
                .contains(operator);
  }

  private static boolean hasTamePattern(SqlCall call) {
    if (call.getKind() == SqlKind.LIKE) {
      boolean plain = call.operandCount() == 2 && !name(call).contains("ilike");
      return literal(call, 1)
          .filter(
              pattern ->
                  (plain && !pattern.contains("_"))
                      || PERCENT.countIn(PERCENT.trimTrailingFrom(pattern)) <= MOST_WILDCARDS)
          .isPresent();
    }
    return (call.getKind() != SqlKind.SIMILAR && !name(call).startsWith("regexp_"))
        || literal(call, 1).isPresent();
  }

  private static Optional<String> literal(SqlCall call, int operand) {
    return operand < call.operandCount() ? literal(call.operand(operand)) : Optional.empty();
  }

  private static Optional<String> literal(@Nullable SqlNode node) {
    return node instanceof SqlCharStringLiteral text
        ? Optional.of(text.getValueAs(String.class))
        : Optional.empty();
  }

  private static String name(SqlCall call) {
    return call.getOperator().getName().toLowerCase(Locale.ROOT);
  }

  private static ImmutableSet<String> words(String text) {
    return ImmutableSet.copyOf(Splitter.on(' ').split(text));
  }
}
