package dev.tufa.planner.fetch;

import static java.util.Objects.requireNonNull;

import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.Restriction;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;

/** Finds the conjuncts that any source would evaluate as the engine does. */
final class Restrictions {
  /** Some databases refuse a longer list. */
  private static final int LONGEST_LIST = 1_000;

  private static final Pattern MOMENT =
      Pattern.compile("([1-8]\\d{3}-\\d\\d-\\d\\d)([ T][\\d:.]+(Z|[-+][01]\\d[:\\d]*)?)?");

  private Restrictions() {}

  static List<Restriction> in(RexNode condition) {
    return RelOptUtil.conjunctions(condition).stream()
        .filter(RexCall.class::isInstance)
        .flatMap(conjunct -> of((RexCall) conjunct))
        .toList();
  }

  private static Stream<Restriction> of(RexCall call) {
    List<RexNode> operands = call.getOperands().stream().map(Restrictions::bare).toList();
    if (call.getOperator() instanceof EngineFunction function) {
      return switch (function.word()) {
        case "IN" -> restrict(operands.get(0), Restriction.Test.IN, Util.skip(operands));
        case "BETWEEN" ->
            Stream.concat(
                restrict(operands.get(0), Restriction.Test.AT_LEAST, operands.subList(1, 2)),
                restrict(operands.get(0), Restriction.Test.AT_MOST, operands.subList(2, 3)));
        default -> Stream.empty();
      };
    } else if (!call.isA(SqlKind.BINARY_COMPARISON)) {
      return Stream.empty();
    }
    return Stream.concat(
        compare(operands.get(0), call.getKind(), operands.get(1)),
        compare(operands.get(1), call.getKind().reverse(), operands.get(0)));
  }

  private static Stream<Restriction> compare(RexNode column, SqlKind kind, RexNode value) {
    Restriction.Test test =
        switch (kind) {
          case EQUALS -> Restriction.Test.IN;
          case LESS_THAN -> Restriction.Test.LESS;
          case LESS_THAN_OR_EQUAL -> Restriction.Test.AT_MOST;
          case GREATER_THAN -> Restriction.Test.MORE;
          case GREATER_THAN_OR_EQUAL -> Restriction.Test.AT_LEAST;
          default -> null;
        };
    return test == null ? Stream.empty() : restrict(column, test, List.of(value));
  }

  private static Stream<Restriction> restrict(
      RexNode operand, Restriction.Test test, List<RexNode> constants) {
    if (!(operand instanceof RexInputRef column)
        || constants.size() > LONGEST_LIST
        || (SqlTypeUtil.isCharacter(column.getType()) && test != Restriction.Test.IN)) {
      return Stream.empty();
    }
    if (column.getType().getSqlTypeName() == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
      return constants.size() == 1
          ? around(column.getIndex(), test, constants.get(0))
          : Stream.empty();
    }
    List<Object> values =
        constants.stream().flatMap(constant -> value(constant, column.getType()).stream()).toList();
    return values.size() == constants.size()
        ? Stream.of(new Restriction(column.getIndex(), test, values))
        : Stream.empty();
  }

  /** The zones of the engine and of the source are not known here, so the bounds allow for any. */
  private static Stream<Restriction> around(int column, Restriction.Test test, RexNode constant) {
    if (!(uncast(constant) instanceof RexLiteral literal)
        || literal.getTypeName() != SqlTypeName.CHAR) {
      return Stream.empty();
    }
    Matcher day = MOMENT.matcher(String.valueOf(literal.getValueAs(String.class)));
    try {
      if (!day.matches()) {
        return Stream.empty();
      }
      OffsetDateTime start = LocalDate.parse(day.group(1)).atStartOfDay().atOffset(ZoneOffset.UTC);
      var from = new Restriction(column, Restriction.Test.AT_LEAST, List.of(start.minusDays(2)));
      var until = new Restriction(column, Restriction.Test.AT_MOST, List.of(start.plusDays(3)));
      return switch (test) {
        case IN -> Stream.of(from, until);
        case MORE, AT_LEAST -> Stream.of(from);
        case LESS, AT_MOST -> Stream.of(until);
      };
    } catch (DateTimeParseException noSuchDay) {
      return Stream.empty();
    }
  }

  private static RexNode uncast(RexNode constant) {
    return constant instanceof RexCall call
            && call.getOperator() instanceof EngineFunction function
            && function.form() == EngineFunction.Form.CAST
        ? bare(call.getOperands().get(0))
        : constant;
  }

  /** A constant as a value of the column's kind, unless converting it might round or fail. */
  private static Optional<Object> value(RexNode constant, RelDataType column) {
    if (!(uncast(constant) instanceof RexLiteral known) || known.isNull()) {
      return Optional.empty();
    } else if (known.getTypeName() == SqlTypeName.DECIMAL) {
      return Optional.<Object>ofNullable(known.getValueAs(BigDecimal.class))
          .filter(number -> known.equals(constant) && SqlTypeUtil.isExactNumeric(column));
    } else if (known.getTypeName() != SqlTypeName.CHAR) {
      return Optional.empty();
    }
    RelDataType type = known.equals(constant) ? column : constant.getType();
    return parse(requireNonNull(known.getValueAs(String.class)), type, column);
  }

  private static Optional<Object> parse(String text, RelDataType type, RelDataType column) {
    SqlTypeName name = type.getSqlTypeName();
    try {
      if (SqlTypeUtil.isCharacter(column) && SqlTypeUtil.isCharacter(type)) {
        return Optional.of(text);
      } else if (SqlTypeUtil.isExactNumeric(column) && SqlTypeUtil.isExactNumeric(type)) {
        return Optional.of(
            new BigDecimal(text).setScale(Math.max(0, type.getScale()), RoundingMode.UNNECESSARY));
      } else if (column.getSqlTypeName() == SqlTypeName.DATE && name == SqlTypeName.DATE) {
        return Optional.of(LocalDate.parse(text));
      } else if (column.getSqlTypeName() != SqlTypeName.TIMESTAMP) {
        return Optional.empty();
      } else if (name == SqlTypeName.TIMESTAMP && text.matches(".{10}[ T][\\d:]+(\\.\\d{1,6})?")) {
        return Optional.of(LocalDateTime.parse(text.replace(' ', 'T')));
      } else if (name == SqlTypeName.TIMESTAMP || name == SqlTypeName.DATE) {
        return Optional.of(LocalDate.parse(text).atStartOfDay());
      }
    } catch (DateTimeParseException | NumberFormatException | ArithmeticException otherSpelling) {
      // The engine knows more spellings, and applies the condition in any case.
    }
    return Optional.empty();
  }

  /** The casts that Calcite adds never reach the engine. */
  private static RexNode bare(RexNode operand) {
    return operand.isA(SqlKind.CAST) ? bare(((RexCall) operand).getOperands().get(0)) : operand;
  }
}
