package dev.tufa.agent.tool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

final class Previews {
  Outcome run(Statements statements, String sql) {
    Optional<Preview> preview =
        statements.run(
            sql,
            List.of(),
            rows -> {
              List<JsonNode> first = new ArrayList<>();
              long count = 0;
              while (rows.next()) {
                if (count++ < 20) {
                  ArrayNode row = Json.array();
                  for (int i = 0; i < rows.columns().size(); i++) {
                    row.add(Json.cell(rows.get(i), 300));
                  }
                  first.add(row);
                }
              }
              return new Preview(
                  rows.columns().stream()
                      .map(column -> new Preview.Heading(column.name(), column.typeName()))
                      .toList(),
                  first,
                  count,
                  "");
            });
    ObjectNode reply = Json.object();
    preview.ifPresent(
        shown -> {
          shown.columns().forEach(column -> reply.withArrayProperty("columns").add(column.name()));
          reply.put("row_count", shown.rowCount()).putArray("rows").addAll(shown.rows());
        });
    return Outcome.of(sql, reply, statements.last()).showing(preview.orElse(null), null);
  }
}
