package dev.tufa.jdbc.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ObjectArrays;
import com.google.common.primitives.Primitives;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a row's value into the class that a getter asks for. What does not fit is refused. */
public final class Conversions {
  private static final ImmutableMap<Class<?>, Function<Object, Object>> BY_CLASS =
      ImmutableMap.ofEntries(
          entry(String.class, Spelling::of),
          entry(Boolean.class, Conversions::truth),
          entry(Byte.class, value -> whole(value).byteValueExact()),
          entry(Short.class, value -> whole(value).shortValueExact()),
          entry(Integer.class, value -> whole(value).intValueExact()),
          entry(Long.class, value -> whole(value).longValueExact()),
          entry(BigInteger.class, Conversions::whole),
          entry(BigDecimal.class, Conversions::decimal),
          entry(Float.class, Conversions::single),
          entry(Double.class, value -> number(value).doubleValue()),
          entry(byte[].class, value -> Spelling.of(value).getBytes(UTF_8)),
          entry(UUID.class, value -> UUID.fromString(value.toString())),
          entry(LocalDate.class, Conversions::date),
          entry(LocalTime.class, Conversions::time),
          entry(LocalDateTime.class, Conversions::dateTime),
          entry(OffsetDateTime.class, Conversions::moment),
          entry(ZonedDateTime.class, value -> moment(value).toZonedDateTime()),
          entry(Instant.class, value -> moment(value).toInstant()));
  private static final int MOST_WHOLE_DIGITS = 400;

  private Conversions() {}

  /**
   * Converts a value, or throws {@link IllegalArgumentException}, {@link ArithmeticException} or
   * {@link DateTimeException}.
   *
   * @param zone in which JDBC's old date types are to show the value; the JVM's if null
   */
  public static <T> T to(Class<T> type, Object value, @Nullable Calendar zone) {
    Class<T> boxed = Primitives.wrap(type);
    return boxed.cast(boxed.isInstance(value) ? value : convert(boxed, value, zone));
  }

  private static Object convert(Class<?> type, Object value, @Nullable Calendar zone) {
    if (type == Date.class || type == Time.class || type == Timestamp.class) {
      return oldType(type, value, zone);
    }
    if (value instanceof List<?> list && type.isArray() && !type.getComponentType().isPrimitive()) {
      Class<?> element = type.getComponentType();
      return list.stream()
          .map(item -> item == null ? null : to(element, item, zone))
          .toArray(size -> ObjectArrays.newArray(element, size));
    }
    Function<Object, Object> conversion = BY_CLASS.get(type);
    if (conversion == null) {
      throw new IllegalArgumentException("No conversion to " + type);
    }
    return conversion.apply(value);
  }

  private static Object oldType(Class<?> type, Object value, @Nullable Calendar zone) {
    if (value instanceof OffsetDateTime moment) {
      Timestamp timestamp = Timestamp.from(moment.toInstant());
      return type == Timestamp.class
          ? timestamp
          : oldType(type, Times.fields(timestamp, zone), zone);
    }
    if (type == Date.class) {
      return Times.date(date(value), zone);
    }
    return type == Time.class
        ? Times.time(time(value), zone)
        : Times.timestamp(dateTime(value), zone);
  }

  private static boolean truth(Object value) {
    return switch (value.toString().strip().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> decimal(value).signum() != 0;
    };
  }

  private static float single(Object value) {
    Number number = number(value);
    if (Float.isInfinite(number.floatValue()) && Double.isFinite(number.doubleValue())) {
      throw new ArithmeticException("Too large for a float");
    }
    return number.floatValue();
  }

  private static Number number(Object value) {
    return value instanceof Number number ? number : decimal(value);
  }

  private static BigDecimal decimal(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return new BigDecimal(value.toString().strip());
  }

  /** Drops a fraction, as JDBC drivers do. */
  private static BigInteger whole(Object value) {
    BigDecimal number = decimal(value);
    if (Math.abs((long) number.scale()) > MOST_WHOLE_DIGITS) {
      throw new ArithmeticException("Too many digits");
    }
    return number.toBigInteger();
  }

  private static LocalDate date(Object value) {
    return dateTime(value).toLocalDate();
  }

  private static LocalTime time(Object value) {
    if (value instanceof String text && !text.contains("-")) {
      return LocalTime.parse(text.strip());
    }
    return value instanceof LocalTime time ? time : dateTime(value).toLocalTime();
  }

  private static LocalDateTime dateTime(Object value) {
    if (value instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    if (value instanceof TemporalAccessor time) {
      return LocalDateTime.from(time);
    }
    String text = value.toString().strip().replace(' ', 'T');
    return LocalDateTime.parse(text.contains("T") ? text : text + "T00:00");
  }

  /** A timestamp without a zone names no moment, and none is guessed for it. */
  private static OffsetDateTime moment(Object value) {
    return value instanceof OffsetDateTime moment
        ? moment
        : OffsetDateTime.parse(value.toString().strip().replace(' ', 'T'));
  }
}
