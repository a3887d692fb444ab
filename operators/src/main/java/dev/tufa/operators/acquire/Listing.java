package dev.tufa.operators.acquire;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.Streams;
import dev.tufa.core.meter.Figures;
import dev.tufa.cost.Tokens;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The rows gathered so far, in the order that they came, without repeats. */
final class Listing {
  /** Room for the line that introduces the rows. */
  private static final int HEADING_TOKENS = 30;

  private final Map<String, JsonNode> rows = new LinkedHashMap<>();

  int size() {
    return rows.size();
  }

  /** Adds a row unless it is all NULL, or is here already in some letter case. */
  void add(JsonNode row) {
    if (Streams.stream(row).anyMatch(value -> !value.isNull())) {
      rows.putIfAbsent(row.toString().toLowerCase(Locale.ROOT), row);
    }
  }

  /** The first rows, as a JSON array. */
  String json(int most) {
    return JsonNodeFactory.instance
        .arrayNode()
        .addAll(rows.values().stream().limit(most).toList())
        .toString();
  }

  /**
   * Tells the model what it has listed, in about so many tokens. Each row is given by as few of its
   * first columns as tell the rows apart; if that is too long, the latest rows are given.
   */
  String describe(int tokens) {
    if (rows.isEmpty()) {
      return "No rows have been listed yet.";
    }
    int columns = rows.values().iterator().next().size();
    List<String> lines = lines(1);
    for (int shown = 2; shown <= columns && Set.copyOf(lines).size() < size(); shown++) {
      lines = lines(shown);
    }
    int first = lines.size() - 1;
    int used = HEADING_TOKENS + Tokens.of(lines.get(first));
    while (first > 0 && used + Tokens.of(lines.get(first - 1)) <= tokens) {
      used += Tokens.of(lines.get(--first));
    }
    return "Listed already: %s. %s begin with these values:\n%s"
        .formatted(
            Figures.count(size(), "row"),
            first == 0 ? "They" : "The latest",
            String.join("\n", lines.subList(first, lines.size())));
  }

  /** Whether {@link #describe} has room for every row. */
  boolean fits(int tokens) {
    return describe(tokens).equals(describe(Integer.MAX_VALUE));
  }

  private List<String> lines(int columns) {
    return rows.values().stream()
        .map(
            row ->
                Streams.stream(row).limit(columns).map(JsonNode::toString).collect(joining(", ")))
        .toList();
  }
}
