package dev.tufa.core.question;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.Names;

/**
 * The type of a value that a model is asked for. A value of an array or a row is spelled as JSON,
 * with every field present, and with each leaf null or the string that {@link ValueType#canonical}
 * gives.
 */
public sealed interface Shape permits ValueType, Shape.ArrayOf, Shape.RowOf {
  /** As in SQL. It is part of stored keys. */
  String name();

  /** Any number of values of one shape. */
  record ArrayOf(Shape element) implements Shape {
    @Override
    public String name() {
      return element.name() + " ARRAY";
    }
  }

  /** Named values, in order. */
  record RowOf(ImmutableMap<String, Shape> fields) implements Shape {
    @Override
    public String name() {
      return fields.entrySet().stream()
          .map(field -> Names.quoted(field.getKey()) + " " + field.getValue().name())
          .collect(joining(", ", "ROW(", ")"));
    }
  }
}
