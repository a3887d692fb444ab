package dev.tufa.models.hosted;

import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonAnyOfSchema;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonBooleanSchema;
import dev.langchain4j.model.chat.request.json.JsonEnumSchema;
import dev.langchain4j.model.chat.request.json.JsonIntegerSchema;
import dev.langchain4j.model.chat.request.json.JsonNullSchema;
import dev.langchain4j.model.chat.request.json.JsonNumberSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import java.util.List;

/** The JSON schema of a reply. Every field is required, as OpenAI's strict mode demands. */
final class ReplySchema {
  // Gemini rejects large enums, and every provider bills for the labels a second time.
  private static final int LARGEST_ENUM = 20;

  private ReplySchema() {}

  static ResponseFormat of(Question question) {
    var answer =
        JsonObjectSchema.builder()
            .addIntegerProperty("id")
            .addProperty("value", value(question))
            .required("id", "value")
            .build();
    var reply =
        JsonObjectSchema.builder()
            .addProperty("answers", arrayOf(answer))
            .required("answers")
            .build();
    return ResponseFormat.builder()
        .type(ResponseFormatType.JSON)
        .jsonSchema(JsonSchema.builder().name("answers").rootElement(reply).build())
        .build();
  }

  private static JsonSchemaElement value(Question question) {
    if (question instanceof Question.Classify classify) {
      List<String> names = classify.labels().stream().map(Label::name).toList();
      return orNull(
          names.size() > LARGEST_ENUM
              ? new JsonStringSchema()
              : JsonEnumSchema.builder().enumValues(names).build());
    } else if (question instanceof Question.Extract extract) {
      return orNull(
          switch (extract.type()) {
            case BOOLEAN -> new JsonBooleanSchema();
            case INTEGER, BIGINT -> new JsonIntegerSchema();
            case DECIMAL, DOUBLE -> new JsonNumberSchema();
            case VARCHAR, DATE, TIME, TIMESTAMP -> new JsonStringSchema();
          });
    }
    return question instanceof Question.Match
        ? arrayOf(new JsonIntegerSchema())
        : new JsonBooleanSchema();
  }

  private static JsonSchemaElement arrayOf(JsonSchemaElement element) {
    return JsonArraySchema.builder().items(element).build();
  }

  private static JsonSchemaElement orNull(JsonSchemaElement element) {
    return JsonAnyOfSchema.builder().anyOf(element, new JsonNullSchema()).build();
  }
}
