package dev.tufa.models.hosted;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * JSON with one thing wrong.
 *
 * @param place the pointer of the part that was replaced or removed; empty for any other damage
 * @param put what stands there now; empty if nothing does
 */
record Mutant(String text, String place, String put) {
  private static final ImmutableList<String> HOSTILE =
      ImmutableList.of(
          "[".repeat(990) + "]".repeat(990),
          "[".repeat(20_000) + "]".repeat(20_000),
          "{\"a\":".repeat(990) + "0" + "}".repeat(990),
          "1e999999999",
          "-1e-999999999",
          "1e99999999999999999999",
          "9".repeat(5_000),
          '"' + "9".repeat(300_000) + '"',
          "4294967297",
          "-5",
          "1.5",
          "NaN",
          "\"NaN\"",
          "null",
          "{}",
          "[]",
          "[null]",
          "[[1]]",
          "{\"value\":false}",
          "\"\"",
          "\"not false\"",
          "\"+999999999-01-01\"",
          "\"\\u0000\\ud800%s$1\"");

  static Mutant of(String json, RandomGenerator random) {
    JsonNode root = Json.read(json);
    List<JsonPointer> places = new ArrayList<>();
    collect(root, JsonPointer.empty(), places);
    JsonPointer place = places.get(random.nextInt(1, places.size()));
    String hostile = HOSTILE.get(random.nextInt(HOSTILE.size()));
    JsonNode owner = root.at(place.head());
    String name = place.last().getMatchingProperty();
    int index = place.last().getMatchingIndex();
    switch (random.nextInt(8)) {
      case 0 -> {
        return new Mutant(json.substring(0, random.nextInt(json.length())), "", "");
      }
      case 1 -> {
        var unused =
            owner instanceof ObjectNode object
                ? object.remove(name)
                : ((ArrayNode) owner).remove(index);
        return new Mutant(root.toString(), place.toString(), "");
      }
      case 2 -> {
        if (owner instanceof ObjectNode object) {
          object.putRawValue(name, new RawValue(root.at(place) + ",\"" + name + "\":false"));
          return new Mutant(root.toString(), "", "");
        }
      }
      default -> {}
    }
    if (owner instanceof ArrayNode array) {
      array.setRawValue(index, new RawValue(hostile));
    } else {
      ((ObjectNode) owner).putRawValue(name, new RawValue(hostile));
    }
    return new Mutant(root.toString(), place.toString(), hostile);
  }

  private static void collect(JsonNode node, JsonPointer place, List<JsonPointer> places) {
    places.add(place);
    node.properties()
        .forEach(field -> collect(field.getValue(), place.appendProperty(field.getKey()), places));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      collect(node.get(i), place.appendIndex(i), places);
    }
  }
}
