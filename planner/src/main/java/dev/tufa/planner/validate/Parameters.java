package dev.tufa.planner.validate;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.grammar.Syntax;
import dev.tufa.planner.engine.EngineFunction.Form;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.jspecify.annotations.Nullable;

/** Puts the values of {@code ?} parameters into the syntax tree, so that plans have none. */
public final class Parameters {
  private static final int MOST_DIGITS = 38;

  /** For checking a statement before its values are known. */
  public static final Parameters UNKNOWN = new Parameters(null, null);

  private final @Nullable List<@Nullable Object> values;

  private final @Nullable ParameterTypes types;

  private Parameters(@Nullable List<@Nullable Object> values, @Nullable ParameterTypes types) {
    this.values = values;
    this.types = types;
  }

  /** Unknown values, whose {@link #typeNames} one statement's analysis finds. */
  public static Parameters described() {
    return new Parameters(null, new ParameterTypes());
  }

  public List<String> typeNames(int count) {
    return requireNonNull(types).names(count);
  }

  Optional<ParameterTypes> types() {
    return Optional.ofNullable(types);
  }

  public static Parameters of(List<@Nullable Object> values, int expected) {
    if (values.size() != expected) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY,
          "The statement has %s but was given %s. Put a value in place of each ?, or set it on a prepared statement."
              .formatted(
                  Figures.count(expected, "parameter"), Figures.count(values.size(), "value")));
    }
    return new Parameters(values, null);
  }

  /** A parameter as a value of its own type. */
  SqlNode value(SqlDynamicParam parameter) {
    types().ifPresent(found -> found.met(parameter));
    return value(
        new Calls(parameter.getParserPosition()),
        values == null ? null : values.get(parameter.getIndex()));
  }

  private static SqlNode value(Calls calls, @Nullable Object value) {
    if (value == null) {
      return SqlLiteral.createNull(calls.position());
    } else if (value instanceof String text) {
      return calls.string(text);
    } else if (value instanceof List<?> list) {
      return calls.make(
          Form.CALL, "list_value", list.stream().map(item -> value(calls, item)).toList());
    } else if (value instanceof byte[] bytes) {
      return calls.call("from_hex", calls.string(HexFormat.of().formatHex(bytes)));
    } else if (value instanceof BigDecimal number) {
      BigDecimal fitted = decimal(number);
      BigDecimal plain = fitted.setScale(Math.max(0, fitted.scale()));
      return calls.cast(
          calls.string(plain.toPlainString()),
          "DECIMAL(%s,%s)".formatted(Math.max(plain.precision(), plain.scale()), plain.scale()));
    }
    return calls.cast(calls.string(spell(value)), typeOf(value));
  }

  /** Where only a literal may stand, a parameter as one; any other node as it is. */
  SqlNode literal(SqlNode node, SqlNode whileUnknown) {
    if (!(withoutCast(
            node, whileUnknown instanceof SqlNumericLiteral ? "INT(EGER)?|BIGINT" : "VARCHAR")
        instanceof SqlDynamicParam parameter)) {
      return node;
    }
    if (values == null) {
      types()
          .ifPresent(
              found ->
                  found.note(
                      parameter, whileUnknown instanceof SqlNumericLiteral ? "BIGINT" : "VARCHAR"));
      return whileUnknown;
    }
    Object value = values.get(parameter.getIndex());
    return value instanceof Number number && number.toString().matches("\\d+")
        ? SqlLiteral.createExactNumeric(number.toString(), node.getParserPosition())
        : value(parameter);
  }

  /** Query builders such as jOOQ write every parameter as {@code CAST(? AS its type)}. */
  private static SqlNode withoutCast(SqlNode node, String types) {
    return node instanceof SqlCall cast
            && (cast.getKind() == SqlKind.CAST || cast.getOperator().equals(Syntax.CAST))
            && Calls.typeName(cast.operand(1)).matches("(?i)" + types)
        ? cast.operand(0)
        : node;
  }

  /** Java leaves out seconds that are zero, and the engine wants them before an offset. */
  private static String spell(Object value) {
    return value instanceof OffsetDateTime time
        ? time.format(DateTimeFormatter.ISO_OFFSET_DATE_TIME)
        : value.toString();
  }

  private static String typeOf(Object value) {
    return switch (value.getClass().getSimpleName()) {
      case "Boolean" -> "BOOLEAN";
      case "Byte", "Short", "Integer" -> "INTEGER";
      case "Long" -> "BIGINT";
      case "BigInteger" -> "HUGEINT";
      case "Float" -> "FLOAT";
      case "Double" -> "DOUBLE";
      case "LocalDate" -> "DATE";
      case "LocalTime" -> "TIME";
      case "LocalDateTime" -> "TIMESTAMP";
      case "OffsetDateTime" -> "TIMESTAMPTZ";
      default ->
          throw new TufaException(
              ErrorCode.INVALID_QUERY,
              "A parameter cannot be a %s. Pass a string, number, boolean, date or time."
                  .formatted(value.getClass().getName()));
    };
  }

  /** Rounding is left to the caller, since it could change which rows compare as equal. */
  private static BigDecimal decimal(BigDecimal number) {
    BigDecimal fitted = digits(number) > MOST_DIGITS ? number.stripTrailingZeros() : number;
    if (digits(fitted) > MOST_DIGITS) {
      throw new TufaException(
          ErrorCode.DATA,
          "A BigDecimal parameter has %s digits, and a DECIMAL holds %s. Round it, or give a double."
              .formatted(digits(fitted), MOST_DIGITS));
    }
    return fitted;
  }

  private static long digits(BigDecimal number) {
    return Math.max((long) number.precision() - Math.min(number.scale(), 0), number.scale());
  }
}
