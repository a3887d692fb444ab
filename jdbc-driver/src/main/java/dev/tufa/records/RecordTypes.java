package dev.tufa.records;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Primitives;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;

/** The SQL types of records' components. */
final class RecordTypes {
  private static final int DEEPEST = 20;

  private static final ImmutableMap<Class<?>, String> PLAIN =
      ImmutableMap.<Class<?>, String>builder()
          .put(String.class, "VARCHAR")
          .put(Character.class, "VARCHAR")
          .put(UUID.class, "VARCHAR")
          .put(Boolean.class, "BOOLEAN")
          .put(Byte.class, "TINYINT")
          .put(Short.class, "SMALLINT")
          .put(Integer.class, "INTEGER")
          .put(Long.class, "BIGINT")
          .put(Float.class, "FLOAT")
          .put(Double.class, "DOUBLE")
          .put(BigDecimal.class, "DECIMAL(38,10)")
          .put(BigInteger.class, "DECIMAL(38,0)")
          .put(LocalDate.class, "DATE")
          .put(LocalTime.class, "TIME")
          .put(LocalDateTime.class, "TIMESTAMP")
          .put(Instant.class, "TIMESTAMP WITH TIME ZONE")
          .put(OffsetDateTime.class, "TIMESTAMP WITH TIME ZONE")
          .put(ZonedDateTime.class, "TIMESTAMP WITH TIME ZONE")
          .buildOrThrow();

  private RecordTypes() {}

  static String of(RecordComponent component) {
    return component.getType() == byte[].class
        ? "BLOB"
        : of(component, component.getGenericType(), 0);
  }

  private static String of(RecordComponent owner, Type type, int depth) {
    if (type instanceof ParameterizedType generic
        && Collection.class.isAssignableFrom((Class<?>) generic.getRawType())) {
      return of(owner, generic.getActualTypeArguments()[0], depth + 1) + "[]";
    } else if (type instanceof Class<?> plain && depth < DEEPEST) {
      String name = plain.isEnum() ? "VARCHAR" : PLAIN.get(Primitives.wrap(plain));
      if (name != null) {
        return name;
      } else if (plain.isRecord()) {
        return Arrays.stream(plain.getRecordComponents())
            .map(
                field ->
                    '"' + field.getName() + "\" " + of(field, field.getGenericType(), depth + 1))
            .collect(joining(", ", "STRUCT(", ")"));
      }
    }
    throw new TufaException(
        ErrorCode.BAD_SOURCE,
        "The component %s of %s, a %s, cannot be a column. Use texts, numbers, booleans, enums, java.time values, and lists and records of these that do not hold themselves."
            .formatted(
                owner.getName(), owner.getDeclaringRecord().getSimpleName(), type.getTypeName()));
  }
}
