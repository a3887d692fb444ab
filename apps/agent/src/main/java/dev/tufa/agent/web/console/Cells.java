package dev.tufa.agent.web.console;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tufa.jdbc.connection.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Spells values for the page. Each goes as text, since a browser rounds JSON's numbers; a list,
 * struct or map as the text of its JSON.
 */
final class Cells {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private Cells() {}

  static List<@Nullable String> of(List<@Nullable Object> row) {
    List<@Nullable String> cells = new ArrayList<>(row.size());
    for (Object value : row) {
      if (value instanceof List || value instanceof Map) {
        cells.add(json(value).toString());
      } else {
        cells.add(value == null ? null : Spelling.of(value));
      }
    }
    return cells;
  }

  private static JsonNode json(@Nullable Object value) {
    if (value instanceof List<?> items) {
      ArrayNode array = NODES.arrayNode();
      items.forEach(item -> array.add(json(item)));
      return array;
    } else if (value instanceof Map<?, ?> map) {
      ObjectNode object = NODES.objectNode();
      map.forEach((key, item) -> object.set(String.valueOf(key), json(item)));
      return object;
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      return NODES.pojoNode(value);
    }
    return NODES.textNode(Spelling.of(value));
  }
}
