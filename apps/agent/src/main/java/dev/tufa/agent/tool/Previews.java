package dev.tufa.agent.tool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import dev.tufa.planner.Session;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.results.Kept;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a statement, and shows as much of its result as a model should read. The rest is kept. */
final class Previews {
  /** A result of up to so many rows is shown whole, if it fits. */
  private static final int WHOLE_ROWS = 50;

  private static final int FIRST_ROWS = 20;
  private static final int MOST_COLUMNS = 60;

  /** The characters that the rows may take. The first row is shown in any case. */
  private static final int ROOM = 8_000;

  /** Cells are cut at the first of these that lets the rows fit, so one long answer stays whole. */
  private static final ImmutableList<Integer> CELL_LENGTHS =
      ImmutableList.of(ROOM, 2_000, 600, 200);

  private final Session session;

  private record Shown(Preview preview, int columnsLeftOut, List<String> warnings) {}

  Previews(Session session) {
    this.session = session;
  }

  Outcome run(Statements statements, String sql) {
    Optional<Shown> result = statements.run(sql, this::read);
    ObjectNode reply = Json.object();
    if (result.isEmpty()) {
      return Outcome.of(sql, reply.put("done", true), statements.last(), List.of());
    }
    Preview preview = result.get().preview();
    ArrayNode columns = reply.putArray("columns");
    preview
        .columns()
        .forEach(
            column -> columns.addObject().put("name", column.name()).put("type", column.type()));
    if (result.get().columnsLeftOut() > 0) {
      reply.put("columns_left_out", result.get().columnsLeftOut());
    }
    reply.put("row_count", preview.rowCount()).putArray("rows").addAll(preview.rows());
    if (preview.rows().size() < preview.rowCount()) {
      reply.put("rows_left_out", preview.rowCount() - preview.rows().size());
    }
    if (!preview.table().isEmpty()) {
      reply.put("kept_as", preview.table());
    }
    return Outcome.of(sql, reply, statements.last(), result.get().warnings())
        .showing(preview, null);
  }

  private Shown read(Rows rows) {
    var peeked = new PeekedRows(rows, WHOLE_ROWS + 1);
    List<List<@Nullable Object>> first = peeked.first();
    int columnsLeftOut = Math.max(0, rows.columns().size() - MOST_COLUMNS);
    List<Preview.Heading> headings =
        rows.columns().stream()
            .limit(MOST_COLUMNS)
            .map(
                column ->
                    new Preview.Heading(
                        Json.cut(column.name(), 100), Json.cut(column.typeName(), 100)))
            .toList();
    if (first.size() > WHOLE_ROWS) {
      first = first.subList(0, FIRST_ROWS);
    } else if (columnsLeftOut == 0) {
      // A cell that is cut here takes more than the room, so none is in a result that fits.
      List<JsonNode> whole = cut(first, ROOM);
      if (fitting(whole) == whole.size()) {
        return new Shown(new Preview(headings, whole, whole.size(), ""), 0, List.of());
      }
    }
    Kept kept = session.keep(peeked, 0);
    return new Shown(
        new Preview(headings, fitted(first), kept.rows(), kept.table().orElse("")),
        columnsLeftOut,
        kept.warning().stream().toList());
  }

  private static List<JsonNode> fitted(List<List<@Nullable Object>> rows) {
    List<JsonNode> cut = List.of();
    for (int longest : CELL_LENGTHS) {
      cut = cut(rows, longest);
      if (fitting(cut) == cut.size()) {
        return cut;
      }
    }
    return List.copyOf(cut.subList(0, Math.max(1, fitting(cut))));
  }

  private static List<JsonNode> cut(List<List<@Nullable Object>> rows, int longest) {
    List<JsonNode> cut = new ArrayList<>();
    for (List<@Nullable Object> row : rows) {
      ArrayNode cells = Json.array();
      row.stream().limit(MOST_COLUMNS).forEach(value -> cells.add(Json.cell(value, longest)));
      cut.add(cells);
    }
    return cut;
  }

  /** How many of the rows there is room for. */
  private static int fitting(List<JsonNode> rows) {
    int used = 0;
    for (int i = 0; i < rows.size(); i++) {
      used += Json.text(rows.get(i)).length();
      if (used > ROOM) {
        return i;
      }
    }
    return rows.size();
  }
}
