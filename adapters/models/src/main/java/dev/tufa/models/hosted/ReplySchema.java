package dev.tufa.models.hosted;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import java.util.List;

/** The JSON schema of a reply. Every field is required, as OpenAI's strict mode demands. */
final class ReplySchema {
  // Gemini rejects large enums, and every provider bills for the labels a second time.
  private static final int LARGEST_ENUM = 20;

  private ReplySchema() {}

  /** If {@code bounded}, the schema also says how long each list may be. */
  static ResponseFormat of(Llm.Request request, boolean bounded) {
    ObjectNode value = value(request.question());
    ObjectNode answers = arrayOf(object(ImmutableMap.of("id", type("integer"), "value", value)));
    if (bounded) {
      answers.put("minItems", request.items().size()).put("maxItems", request.items().size());
      if (request.question() instanceof Question.Match) {
        value.put(
            "maxItems",
            request.items().stream().mapToInt(item -> item.candidates().size()).max().orElse(0));
      }
    }
    var reply = JsonRawSchema.from(object(ImmutableMap.of("answers", answers)).toString());
    return ResponseFormat.builder()
        .type(ResponseFormatType.JSON)
        .jsonSchema(JsonSchema.builder().name("answers").rootElement(reply).build())
        .build();
  }

  private static ObjectNode value(Question question) {
    return switch (Task.of(question)) {
      case FILTER -> type("boolean");
      case MATCH -> arrayOf(type("integer"));
      case CLASSIFY -> orNull(label(((Question.Classify) question).labels()));
      case EXTRACT, STRUCTURE -> orNull(shape(Shapes.askedBy(question).orElseThrow()));
      case ACQUIRE -> shape(Shapes.askedBy(question).orElseThrow());
      case SCORE -> orNull(type("number"));
      case DECOMPOSE -> orNull(shape(Question.Decompose.SHAPE));
      case SUMMARIZE, CLUSTER, COMPLETE, REASON, REWRITE -> orNull(type("string"));
    };
  }

  private static ObjectNode label(List<Label> labels) {
    ObjectNode name = type("string");
    if (labels.size() <= LARGEST_ENUM) {
      labels.forEach(label -> name.withArrayProperty("enum").add(label.name()));
    }
    return name;
  }

  private static ObjectNode shape(Shape shape) {
    if (shape instanceof Shape.ArrayOf array) {
      return arrayOf(shape(array.element()));
    } else if (shape instanceof Shape.RowOf row) {
      return object(
          ImmutableMap.copyOf(Maps.transformValues(row.fields(), field -> orNull(shape(field)))));
    }
    return switch ((ValueType) shape) {
      case BOOLEAN -> type("boolean");
      case INTEGER, BIGINT -> type("integer");
      case DECIMAL, DOUBLE -> type("number");
      case VARCHAR, DATE, TIME, TIMESTAMP -> type("string");
    };
  }

  private static ObjectNode type(String name) {
    return JsonNodeFactory.instance.objectNode().put("type", name);
  }

  private static ObjectNode object(ImmutableMap<String, ObjectNode> fields) {
    ObjectNode object = type("object");
    object.putObject("properties").setAll(fields);
    ArrayNode required = object.putArray("required");
    fields.keySet().forEach(required::add);
    return object.put("additionalProperties", false);
  }

  private static ObjectNode arrayOf(ObjectNode element) {
    return type("array").set("items", element);
  }

  private static ObjectNode orNull(ObjectNode element) {
    ObjectNode either = JsonNodeFactory.instance.objectNode();
    either.putArray("anyOf").add(element).add(type("null"));
    return either;
  }
}
