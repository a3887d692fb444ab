package dev.tufa.records;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JavaType;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Primitives;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.connection.Conversions;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a value as a Java type, as JDBC's getters do, except that no fraction is dropped. */
final class JavaValues {
  private static final ImmutableSet<Class<?>> WHOLE =
      ImmutableSet.of(Byte.class, Short.class, Integer.class, Long.class, BigInteger.class);

  private JavaValues() {}

  /** Failures say that they happened at {@code where}. */
  static @Nullable Object of(Type wanted, @Nullable Object value, String where) {
    JavaType type = Mapping.JSON.constructType(wanted);
    if (type.hasRawClass(Optional.class)) {
      return Optional.ofNullable(of(type.containedTypeOrUnknown(0), value, where));
    } else if (value == null) {
      if (type.isPrimitive()) {
        throw misfit(
            where, "NULL", type, "Use a class that may be null, or COALESCE in the query.");
      }
      return null;
    }
    try {
      return convert(type, value, where);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      String what = value instanceof Number ? value.toString() : "the value";
      throw misfit(where, what, type, "Cast it in the query, or use a class that can hold it.");
    }
  }

  private static Object convert(JavaType type, Object value, String where) {
    Class<?> raw = Primitives.wrap(type.getRawClass());
    if (raw == Object.class) {
      return value;
    } else if (raw.isRecord() && value instanceof Map<?, ?> fields) {
      return new RecordMaker(raw, fields.keySet().stream().map(String::valueOf).toList(), where)
          .make(new ArrayList<>(fields.values()));
    } else if (type.isContainerType() && !type.isMapLikeType() && value instanceof List<?> items) {
      return container(type, items, where);
    } else if (raw.isAssignableFrom(LinkedHashMap.class) && value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      map.forEach(
          (key, item) ->
              entries.put(
                  of(type.containedTypeOrUnknown(0), key, where),
                  of(type.containedTypeOrUnknown(1), item, where)));
      return entries;
    } else if (raw.isEnum() || raw == Character.class) {
      checkArgument(value instanceof String text && !text.isBlank());
      return Mapping.JSON.convertValue(value, raw);
    }
    if (WHOLE.contains(raw)) {
      checkArgument(
          Conversions.to(BigDecimal.class, value, null).stripTrailingZeros().scale() <= 0);
    }
    return Conversions.to(raw, value, null);
  }

  private static Object container(JavaType type, List<?> items, String where) {
    List<@Nullable Object> read = new ArrayList<>();
    items.forEach(item -> read.add(of(type.getContentType(), item, where)));
    if (type.isArrayType()) {
      Object array =
          java.lang.reflect.Array.newInstance(type.getContentType().getRawClass(), read.size());
      for (int i = 0; i < read.size(); i++) {
        java.lang.reflect.Array.set(array, i, read.get(i));
      }
      return array;
    }
    Object collection = type.isTypeOrSubTypeOf(Set.class) ? new LinkedHashSet<>(read) : read;
    checkArgument(type.getRawClass().isInstance(collection));
    return collection;
  }

  private static TufaException misfit(String where, String what, JavaType type, String cure) {
    return new TufaException(
        ErrorCode.DATA,
        "A value does not fit %s: %s cannot be read as %s. %s"
            .formatted(where, what, type.getRawClass().getSimpleName(), cure));
  }
}
