package dev.tufa.core.question;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The types that INFER can ask a model for. Their names are part of stored keys. */
public enum ValueType implements Shape {
  VARCHAR(text -> text),
  BOOLEAN(ValueType::truthValue),
  INTEGER(text -> Integer.toString(number(text).intValueExact())),
  BIGINT(text -> Long.toString(number(text).longValueExact())),
  DECIMAL(text -> number(text).toPlainString()),
  DOUBLE(text -> Double.toString(number(text).doubleValue())),
  DATE(text -> LocalDate.parse(withPlainYear(text)).toString()),
  TIME(text -> LocalTime.parse(text).format(DateTimeFormatter.ISO_LOCAL_TIME)),
  TIMESTAMP(ValueType::timestamp);

  private static final int MOST_DIGITS = 300;

  @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
  private final UnaryOperator<String> reader;

  ValueType(UnaryOperator<String> reader) {
    this.reader = reader;
  }

  /** The one spelling of a model's value, or empty if it is not of this type: never a guess. */
  public Optional<String> canonical(String text) {
    try {
      return Optional.of(reader.apply(text.strip()));
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      return Optional.empty();
    }
  }

  private static BigDecimal number(String text) {
    // Reading digits takes a time that grows with the square of their count.
    if (text.length() > 2 * MOST_DIGITS) {
      throw new ArithmeticException("too long");
    }
    BigDecimal number = new BigDecimal(text);
    // Spelling out 1e999999999 would take all the memory there is.
    if (Math.abs((long) number.scale()) + number.precision() > MOST_DIGITS) {
      throw new ArithmeticException(text);
    }
    return number;
  }

  private static String truthValue(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes" -> "true";
      case "false", "no" -> "false";
      default -> throw new IllegalArgumentException(text);
    };
  }

  /** After a sign, Java reads years that no engine can hold. */
  private static String withPlainYear(String text) {
    if (text.startsWith("+") || text.startsWith("-")) {
      throw new IllegalArgumentException(text);
    }
    return text;
  }

  private static String timestamp(String text) {
    return LocalDateTime.parse(withPlainYear(text).replace(' ', 'T'))
        .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
  }
}
