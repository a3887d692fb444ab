package dev.tufa.agent.tool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads a query on the catalog into a reply, as far as there is room. */
final class Listing {
  private static final int LONGEST_CELL = 700;
  private static final int ROOM = 10_000;

  private final Statements statements;
  private final ObjectNode reply;

  Listing(Statements statements, ObjectNode reply) {
    this.statements = statements;
    this.reply = reply;
  }

  /** Each row as an object, less its NULLs and empty lists. */
  static List<ObjectNode> objects(Rows rows) {
    List<ObjectNode> objects = new ArrayList<>();
    while (rows.next()) {
      ObjectNode object = Json.object();
      for (int i = 0; i < rows.columns().size(); i++) {
        JsonNode cell = Json.cell(rows.get(i), LONGEST_CELL);
        if (!cell.isNull() && !(cell.isArray() && cell.isEmpty())) {
          object.set(rows.columns().get(i).name(), cell);
        }
      }
      objects.add(object);
    }
    return objects;
  }

  List<ObjectNode> read(String sql, String... parameters) {
    return statements.look(sql, List.of(parameters), Listing::objects);
  }

  /** Adds as many entries as fit, says how many did not, and returns those. */
  <T extends JsonNode> List<T> add(String name, List<T> entries) {
    int added = 0;
    for (int used = 0; added < entries.size(); added++) {
      used += Json.text(entries.get(added)).length();
      if (used > ROOM) {
        reply.put(name + "_left_out", entries.size() - added);
        break;
      }
      reply.withArrayProperty(name).add(entries.get(added));
    }
    return entries.subList(added, entries.size());
  }

  /** The same for a part that the reply can do without, so that its failure is only noted. */
  void tryToAdd(String name, Supplier<List<ObjectNode>> entries) {
    try {
      add(name, entries.get());
    } catch (TufaException e) {
      statements.check();
      reply.put(name + "_error", Json.cut(e.getMessage(), LONGEST_CELL));
    }
  }
}
