package dev.tufa.jdbc.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.ImmutableList;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes values as JSON and reads them back the same. A scalar is a letter for its type and then
 * its text, since JSON's numbers would lose digits, and it has no times.
 */
public final class Values {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private record Scalar(char letter, Class<?> type, Function<String, Object> reader) {}

  private static final ImmutableList<Scalar> SCALARS =
      ImmutableList.of(
          new Scalar('s', String.class, text -> text),
          new Scalar('l', Long.class, Long::valueOf),
          new Scalar('i', Integer.class, Integer::valueOf),
          new Scalar('h', Short.class, Short::valueOf),
          new Scalar('y', Byte.class, Byte::valueOf),
          new Scalar('d', Double.class, Double::valueOf),
          new Scalar('f', Float.class, Float::valueOf),
          new Scalar('n', Number.class, BigDecimal::new),
          new Scalar('b', Boolean.class, Boolean::valueOf),
          new Scalar('x', byte[].class, Base64.getDecoder()::decode),
          new Scalar('D', LocalDate.class, LocalDate::parse),
          new Scalar('T', LocalTime.class, LocalTime::parse),
          new Scalar('S', LocalDateTime.class, LocalDateTime::parse),
          new Scalar('Z', OffsetDateTime.class, OffsetDateTime::parse));

  private Values() {}

  public static JsonNode write(@Nullable Object value) {
    if (value == null) {
      return NODES.nullNode();
    } else if (value instanceof Collection<?> items) {
      ArrayNode array = NODES.arrayNode();
      items.forEach(item -> array.add(write(item)));
      return array;
    } else if (value instanceof Map<?, ?> map) {
      return NODES
          .objectNode()
          .setAll(Map.of("keys", write(map.keySet()), "values", write(map.values())));
    }
    String text =
        value instanceof byte[] bytes
            ? Base64.getEncoder().encodeToString(bytes)
            : value.toString();
    for (Scalar scalar : SCALARS) {
      if (scalar.type().isInstance(value)) {
        return NODES.textNode(scalar.letter() + text);
      }
    }
    throw new IllegalArgumentException("No wire form for " + value.getClass());
  }

  public static List<@Nullable Object> readList(JsonNode array) {
    List<@Nullable Object> items = new ArrayList<>(array.size());
    array.forEach(item -> items.add(read(item)));
    return items;
  }

  private static @Nullable Object read(JsonNode node) {
    if (node.isNull()) {
      return null;
    } else if (node.isArray()) {
      return readList(node);
    } else if (node.isObject()) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      for (int i = 0; i < node.path("keys").size(); i++) {
        map.put(read(node.path("keys").path(i)), read(node.path("values").path(i)));
      }
      return map;
    }
    String text = node.asText();
    for (Scalar scalar : SCALARS) {
      if (!text.isEmpty() && text.charAt(0) == scalar.letter()) {
        return scalar.reader().apply(text.substring(1));
      }
    }
    throw new TufaException(
        ErrorCode.UNSUPPORTED,
        "A value is of an unknown type. Use a driver of the server's version.");
  }
}
