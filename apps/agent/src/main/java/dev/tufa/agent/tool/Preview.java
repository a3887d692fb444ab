package dev.tufa.agent.tool;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * The start of a result.
 *
 * @param rows each a JSON array, whose long cells are cut and say so
 * @param rowCount of the whole result
 * @param table where all of it is kept, such as {@code results.result_1}; empty if it is not
 */
public record Preview(List<Heading> columns, List<JsonNode> rows, long rowCount, String table) {
  /** A column, with its type as SQL spells it. */
  public record Heading(String name, String type) {}
}
