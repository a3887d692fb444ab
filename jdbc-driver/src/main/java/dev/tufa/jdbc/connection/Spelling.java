package dev.tufa.jdbc.connection;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells values as text, the same in every locale and zone. */
public final class Spelling {
  private static final double LEAST_PLAIN = 1e-5;
  private static final double MOST_PLAIN = 1e16;

  private Spelling() {}

  public static String of(Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof Double || value instanceof Float) {
      return inexact((Number) value);
    } else if (value instanceof byte[] bytes) {
      return "\\x" + HexFormat.of().formatHex(bytes);
    } else if (value instanceof LocalTime time) {
      return time.format(ISO_LOCAL_TIME);
    } else if (value instanceof LocalDateTime time) {
      return time.toLocalDate() + " " + of(time.toLocalTime());
    } else if (value instanceof OffsetDateTime time) {
      return of(time.toLocalDateTime()) + time.getOffset().getId().replace("Z", "+00:00");
    } else if (value instanceof List<?> list) {
      return list.stream().map(Spelling::nested).collect(joining(", ", "[", "]"));
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> nested(entry.getKey()) + ": " + nested(entry.getValue()))
          .collect(joining(", ", "{", "}"));
    }
    return value.toString();
  }

  /** Java alone would spell twelve million as 1.2E7. */
  private static String inexact(Number number) {
    double size = Math.abs(number.doubleValue());
    if (!(size >= LEAST_PLAIN && size < MOST_PLAIN)) {
      return number.toString();
    }
    BigDecimal digits = new BigDecimal(number.toString()).stripTrailingZeros();
    return digits.setScale(Math.max(1, digits.scale()), RoundingMode.UNNECESSARY).toPlainString();
  }

  private static String nested(@Nullable Object value) {
    if (value instanceof String text) {
      return "'" + text.replace("'", "''") + "'";
    }
    return value == null ? "NULL" : of(value);
  }
}
