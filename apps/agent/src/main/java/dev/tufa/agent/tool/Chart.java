package dev.tufa.agent.tool;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * A chart as data.
 *
 * @param kind bar, line, scatter or pie
 * @param x the name of the column along the axis, or of the slices
 * @param series the names of the columns of numbers
 * @param rows each a JSON array: the value of x, and then one for each series
 */
public record Chart(
    String kind, String title, String x, List<String> series, List<JsonNode> rows) {}
