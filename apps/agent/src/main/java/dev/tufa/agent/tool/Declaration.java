package dev.tufa.agent.tool;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a model is told of a tool.
 *
 * @param writes whether it can change what outlasts the conversation
 */
public record Declaration(
    String name, String description, boolean writes, List<Parameter> parameters) {
  /**
   * An argument. All are texts, which even small models and strict providers get right.
   *
   * @param choices the only values that it takes; empty if it takes any
   */
  public record Parameter(String name, String description, boolean required, List<String> choices) {
    static Parameter required(String name, String description, String... choices) {
      return new Parameter(name, description, true, List.of(choices));
    }

    static Parameter optional(String name, String description) {
      return new Parameter(name, description, false, List.of());
    }
  }

  /** The JSON schema of its arguments. */
  public Map<String, Object> schema() {
    Map<String, Object> properties = new LinkedHashMap<>();
    for (Parameter parameter : parameters) {
      Map<String, Object> property = new LinkedHashMap<>();
      property.put("type", "string");
      property.put("description", parameter.description());
      if (!parameter.choices().isEmpty()) {
        property.put("enum", parameter.choices());
      }
      properties.put(parameter.name(), property);
    }
    return Map.of("type", "object", "properties", properties, "required", required());
  }

  /** The same for LangChain4j. */
  public ToolSpecification specification() {
    JsonObjectSchema.Builder schema = JsonObjectSchema.builder().required(required());
    for (Parameter parameter : parameters) {
      if (parameter.choices().isEmpty()) {
        schema.addStringProperty(parameter.name(), parameter.description());
      } else {
        schema.addEnumProperty(parameter.name(), parameter.choices(), parameter.description());
      }
    }
    return ToolSpecification.builder()
        .name(name)
        .description(description)
        .parameters(schema.build())
        .build();
  }

  private List<String> required() {
    return parameters.stream().filter(Parameter::required).map(Parameter::name).toList();
  }
}
