package dev.tufa.agent.tool;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The arguments of a call, checked against the tool's declaration. */
final class Arguments {
  private final Map<String, String> values = new HashMap<>();

  Arguments(Declaration tool, String json) {
    List<String> names = tool.parameters().stream().map(Declaration.Parameter::name).toList();
    String usage =
        "The tool %s takes one JSON object, with the texts %s."
            .formatted(tool.name(), String.join(", ", names));
    for (Map.Entry<String, JsonNode> given : object(json, usage).properties()) {
      String name = given.getKey();
      JsonNode value = given.getValue();
      if (!names.contains(name)) {
        throw mistake("There is no argument '%s'. %s".formatted(Json.cut(name, 80), usage));
      } else if (value.isContainerNode()) {
        throw mistake("The argument %s is not a text. %s".formatted(name, usage));
      } else if (!value.isNull() && !value.asText().isBlank()) {
        values.put(name, value.asText().strip());
      }
    }
    for (Declaration.Parameter parameter : tool.parameters()) {
      String value = get(parameter.name());
      if (value.isEmpty() && parameter.required()) {
        throw mistake("The argument %s is missing. %s".formatted(parameter.name(), usage));
      } else if (!parameter.choices().isEmpty() && !parameter.choices().contains(value)) {
        throw mistake(
            "The argument %s must be one of %s."
                .formatted(parameter.name(), String.join(", ", parameter.choices())));
      }
    }
  }

  /** Empty if it was not given. */
  String get(String name) {
    return values.getOrDefault(name, "");
  }

  static TufaException mistake(String message) {
    return new TufaException(ErrorCode.INVALID_QUERY, message);
  }

  private static JsonNode object(String json, String usage) {
    JsonNode read;
    try {
      read = json.isBlank() ? Json.object() : Json.parse(json);
    } catch (JsonProcessingException e) {
      throw mistake("The arguments are not valid JSON. " + usage);
    }
    if (!read.isObject() && !read.isNull()) {
      throw mistake(usage);
    }
    return read;
  }
}
