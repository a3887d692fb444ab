package dev.tufa.agent.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.tufa.core.TufaException;
import dev.tufa.planner.Session;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Table;
import java.util.List;
import java.util.stream.Stream;

/** Lists, searches and describes the tables, and recalls what was remembered of them. */
final class CatalogTool implements Tool {
  /** Past this, work that reads every table is left out. */
  private static final int FEW_TABLES = 40;

  private static final String MEMORIES = "SELECT id, kind, text, sql FROM tufa.memories ";
  private static final String JOINS =
      "SELECT left_schema, left_table, right_schema, right_table, join_condition, ROUND(match_share, 3) AS match_share, right_is_unique FROM tufa.joins WHERE %1$s_schema = ? AND %1$s_table = ? LIMIT 10";

  private final Session session;

  CatalogTool(Session session) {
    this.session = session;
  }

  @Override
  public Declaration declaration() {
    return new Declaration(
        "catalog",
        "Shows what data there is, and asks no LLM. With no arguments, lists the tables and the latest memories. With search, finds tables, columns and remembered definitions by meaning. With table, gives its columns, types, typical values and likely joins.",
        false,
        List.of(
            Declaration.Parameter.optional("search", "What you are looking for, in words"),
            Declaration.Parameter.optional("table", "The name of a table to describe")));
  }

  @Override
  public Call prepare(Arguments arguments) {
    String words = arguments.get("search");
    String table = arguments.get("table");
    if (!words.isEmpty() && !table.isEmpty()) {
      throw Arguments.mistake("Give search or table, not both.");
    }
    String shown =
        !table.isEmpty()
            ? "Describe the table " + table
            : !words.isEmpty() ? "Search the catalog for: " + words : "List the tables";
    return new Call(
        session,
        false,
        "",
        shown,
        statements -> {
          ObjectNode reply = Json.object();
          var listing = new Listing(statements, reply);
          if (!table.isEmpty()) {
            describe(table, reply, listing);
          } else if (!words.isEmpty()) {
            search(words, listing);
          } else {
            // Unlike the session's own list, this warns of a database that cannot be reached.
            statements.run("SHOW TABLES", Rows::next);
            list(reply, listing);
          }
          return Outcome.of("", reply, statements.last(), List.of());
        });
  }

  private void list(ObjectNode reply, Listing listing) {
    var tables = new TableNames(session);
    List<Table> sources = tables.sources();
    reply.put("table_count", sources.size());
    listing.add(
        "tables",
        sources.stream().map(table -> entry(table, tables, sources.size() <= FEW_TABLES)).toList());
    listing.tryToAdd("memories", () -> listing.read(MEMORIES + "ORDER BY id DESC LIMIT 10"));
  }

  private static ObjectNode entry(Table table, TableNames tables, boolean withColumns) {
    ObjectNode entry = Json.object().put("table", tables.sql(table.schema(), table.name()));
    table.remarks().ifPresent(remarks -> entry.put("description", Json.cut(remarks, 200)));
    if (withColumns) {
      try {
        entry.set("columns", Json.cell(Lists.transform(table.columns(), Column::name), 300));
      } catch (TufaException e) {
        entry.put("error", Json.cut(e.getMessage(), 300));
      }
    }
    return entry;
  }

  /** Columns are sought only in the nearest tables, since each of those must be profiled. */
  private void search(String words, Listing listing) {
    List<ObjectNode> tables =
        listing.read(
            "SELECT table_schema, table_name, description FROM tufa.tables ORDER BY SIMILARITY(summary, ?) DESC LIMIT 10",
            words);
    listing.add("tables", tables);
    if (!tables.isEmpty()) {
      String[] parameters =
          Stream.concat(
                  tables.stream().map(table -> table.path("table_name").asText()), Stream.of(words))
              .toArray(String[]::new);
      String sql =
          "SELECT table_schema, table_name, column_name, data_type, description FROM tufa.columns WHERE table_name IN (?%s) ORDER BY SIMILARITY(summary, ?) DESC LIMIT 10"
              .formatted(", ?".repeat(tables.size() - 1));
      listing.tryToAdd("columns", () -> listing.read(sql, parameters));
    }
    listing.tryToAdd(
        "memories",
        () -> listing.read(MEMORIES + "ORDER BY SIMILARITY(text, ?) DESC LIMIT 5", words));
  }

  private void describe(String name, ObjectNode reply, Listing listing) {
    var tables = new TableNames(session);
    Table table = tables.find(name);
    String[] key = {table.schema(), table.name()};
    String where = " WHERE table_schema = ? AND table_name = ?";
    reply.put("table", tables.sql(table.schema(), table.name()));
    listing
        .read(
            "SELECT kind, description, row_count, profiled_from, profiled_rows, error AS no_profile FROM tufa.tables"
                + where,
            key)
        .forEach(reply::setAll);
    List<ObjectNode> columns =
        listing.read(
            "SELECT column_name, data_type, description, null_count, distinct_count, min_value, max_value, common_values, samples FROM tufa.columns"
                + where
                + " ORDER BY ordinal_position",
            key);
    if (columns.isEmpty()) {
      columns =
          table.columns().stream()
              .map(
                  column ->
                      Json.object()
                          .put("column_name", Json.cut(column.name(), 200))
                          .put("data_type", Json.cut(column.typeName(), 200)))
              .toList();
    }
    listing.add(
        "more_columns",
        Lists.transform(listing.add("columns", columns), column -> column.path("column_name")));
    if (tables.sources().size() > FEW_TABLES) {
      reply.put(
          "joins_error",
          "There are too many tables to try them all. Query tufa.joins with left_table and right_table.");
    } else if (reply.has("kind")) {
      listing.tryToAdd(
          "joins",
          () ->
              Stream.of("left", "right")
                  .flatMap(side -> listing.read(JOINS.formatted(side), key).stream())
                  .toList());
    }
    listing.tryToAdd(
        "memories",
        () ->
            listing.read(
                MEMORIES
                    + "WHERE CONTAINS(LOWER(CONCAT(text, ' ', sql)), LOWER(?)) ORDER BY id DESC LIMIT 10",
                table.name()));
  }
}
