package dev.tufa.planner.validate;

import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Reach;
import dev.tufa.planner.engine.Schemas;
import dev.tufa.planner.engine.Table;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The tables that one statement can name. A database's are listed when it is first named. */
final class KnownTables {
  private final Map<String, Table> byName = new LinkedHashMap<>();
  private final List<String> databases;
  private final Set<String> unlisted;
  private final Function<Reach, List<Table>> lister;

  KnownTables(Engine engine) {
    this(engine.databases(), engine::tables);
  }

  KnownTables(List<Table> tables) {
    this(List.of(), reach -> tables);
  }

  private KnownTables(List<String> databases, Function<Reach, List<Table>> lister) {
    this.databases = databases;
    this.unlisted = new LinkedHashSet<>(databases);
    this.lister = lister;
    lister.apply(Reach.NONE).forEach(this::add);
  }

  /** Those that are listed so far. */
  List<Table> listed() {
    return List.copyOf(byName.values());
  }

  /** The databases that have not been named. */
  Set<String> unlisted() {
    return unlisted;
  }

  List<Table> in(String schema) {
    list(schema);
    return byName.values().stream().filter(table -> table.liesIn(schema)).toList();
  }

  /** Whether this is a schema's name, or the first part of one. */
  boolean leadsToSchema(String name) {
    return name.equalsIgnoreCase(Table.DEFAULT_SCHEMA)
        || !in(name).isEmpty()
        || Stream.concat(databases.stream(), byName.values().stream().map(Table::schema))
            .anyMatch(schema -> Reach.of(schema).includes(name));
  }

  /** A schema's own spelling of its name. */
  String schema(String name) {
    list(name);
    return Schemas.named(name, listed(), databases);
  }

  private void list(String schema) {
    Reach reach = Reach.of(schema);
    if (unlisted.stream().anyMatch(reach::includes)) {
      lister.apply(reach).forEach(this::add);
      unlisted.removeIf(reach::includes);
    }
  }

  private void add(Table table) {
    byName.putIfAbsent((table.schema() + "." + table.name()).toLowerCase(Locale.ROOT), table);
  }
}
