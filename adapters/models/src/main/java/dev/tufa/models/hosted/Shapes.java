package dev.tufa.models.hosted;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells a model how to write a typed value, and checks what it wrote. */
final class Shapes {
  private Shapes() {}

  /** The shape of the question's answer, if the user chose one. */
  static Optional<Shape> askedBy(Question question) {
    if (question instanceof Question.Extract extract) {
      return Optional.of(extract.type());
    } else if (question instanceof Question.Structure structure) {
      return Optional.of(structure.shape());
    } else if (question instanceof Question.Acquire acquire) {
      return Optional.of(new Shape.ArrayOf(acquire.row()));
    }
    return Optional.empty();
  }

  /** Fields' names are left out, since a user's words have no place in a system message. */
  static String spelling(Shape shape) {
    if (shape instanceof ValueType type) {
      return switch (type) {
        case VARCHAR -> "a string with nothing else in it";
        case BOOLEAN -> "true or false";
        case INTEGER, BIGINT -> "a whole number";
        case DECIMAL, DOUBLE -> "a number with no unit";
        case DATE -> "a string YYYY-MM-DD";
        case TIME -> "a string HH:MM:SS in 24-hour time";
        case TIMESTAMP -> "a string YYYY-MM-DD HH:MM:SS with no zone";
      };
    }
    return leaves(shape)
        .distinct()
        .map(type -> type + " is " + spelling(type))
        .collect(
            joining(", ", "JSON, where ROW is an object with every field, ARRAY is a list, ", ""));
  }

  private static Stream<ValueType> leaves(Shape shape) {
    if (shape instanceof Shape.ArrayOf array) {
      return leaves(array.element());
    } else if (shape instanceof Shape.RowOf row) {
      return row.fields().values().stream().flatMap(Shapes::leaves);
    }
    return Stream.of((ValueType) shape);
  }

  /** The value as {@link Shape} spells it, or empty if any part is missing or of another type. */
  static Optional<JsonNode> canonical(JsonNode value, Shape shape) {
    if (value.isNull()) {
      return Optional.of(value);
    } else if (shape instanceof ValueType type) {
      return Optional.of(value)
          .filter(JsonNode::isValueNode)
          .flatMap(leaf -> type.canonical(leaf.asText()))
          .map(text -> text.isEmpty() ? NullNode.getInstance() : TextNode.valueOf(text));
    }
    JsonNode parsed = value.isTextual() ? Json.read(value.asText()) : value;
    if (parsed.isNull()) {
      return Optional.of(parsed);
    }
    return shape instanceof Shape.ArrayOf array
        ? array(parsed, array)
        : row(parsed, (Shape.RowOf) shape);
  }

  private static Optional<JsonNode> array(JsonNode value, Shape.ArrayOf shape) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    value.forEach(element -> canonical(element, shape.element()).ifPresent(array::add));
    return value.isArray() && array.size() == value.size() ? Optional.of(array) : Optional.empty();
  }

  private static Optional<JsonNode> row(JsonNode value, Shape.RowOf shape) {
    ObjectNode row = JsonNodeFactory.instance.objectNode();
    shape
        .fields()
        .forEach(
            (name, field) ->
                canonical(value.path(name), field).ifPresent(read -> row.set(name, read)));
    return row.size() == shape.fields().size() ? Optional.of(row) : Optional.empty();
  }
}
