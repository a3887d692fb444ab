package dev.tufa.jdbc.connection;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.sql.Date;
import java.sql.Time;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Carries parameters' values through Avatica's slots, as the types that the planner takes. */
public final class Slots {
  private Slots() {}

  static TypedValue slot(Object value) {
    return TypedValue.ofSerial(ColumnMetaData.Rep.OBJECT, plain(value));
  }

  static List<@Nullable Object> values(List<@Nullable TypedValue> slots) {
    List<@Nullable Object> values = new ArrayList<>();
    for (TypedValue slot : slots) {
      if (slot == null) {
        throw new TufaException(
            ErrorCode.INVALID_QUERY,
            "Parameter %s has no value. Give it a text, number, boolean, date, time or byte array."
                .formatted(values.size() + 1));
      }
      values.add(slot.value);
    }
    return values;
  }

  /** Values as the planner takes them. */
  public static List<@Nullable Object> plainValues(List<@Nullable Object> values) {
    List<@Nullable Object> plain = new ArrayList<>();
    values.forEach(value -> plain.add(value == null ? null : plain(value)));
    return plain;
  }

  private static Object plain(Object value) {
    if (value instanceof String
        || value instanceof Boolean
        || value instanceof Number
        || value instanceof LocalDate
        || value instanceof LocalTime
        || value instanceof LocalDateTime
        || value instanceof OffsetDateTime) {
      return value;
    } else if (value instanceof byte[] bytes) {
      return bytes.clone();
    } else if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof UUID) {
      return value.toString();
    } else if (value instanceof Date date) {
      return date.toLocalDate();
    } else if (value instanceof Time time) {
      return Times.fields(time, null).toLocalTime();
    } else if (value instanceof java.util.Date moment) {
      return Times.fields(moment, null);
    } else if (value instanceof Instant instant) {
      return instant.atOffset(ZoneOffset.UTC);
    } else if (value instanceof ZonedDateTime zoned) {
      return zoned.toOffsetDateTime();
    }
    throw new TufaException(
        ErrorCode.UNSUPPORTED,
        "A %s cannot be a parameter. Give a text, number, boolean, date, time or byte array."
            .formatted(value.getClass().getName()));
  }
}
