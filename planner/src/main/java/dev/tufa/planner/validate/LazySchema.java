package dev.tufa.planner.validate;

import com.google.common.base.Suppliers;
import dev.tufa.planner.engine.Table;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.schema.Schema;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.jspecify.annotations.Nullable;

/** One of Calcite's schemas, which looks for its tables and subschemas only when asked. */
final class LazySchema extends AbstractSchema {
  private final String path;
  private final KnownTables known;
  private final Function<Table, org.apache.calcite.schema.Table> entry;
  private final Map<String, LazySchema> children = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Supplier<Map<String, org.apache.calcite.schema.Table>> tables =
      Suppliers.memoize(this::entries);

  /** The root's path is empty. */
  LazySchema(
      String path, KnownTables known, Function<Table, org.apache.calcite.schema.Table> entry) {
    this.path = path;
    this.known = known;
    this.entry = entry;
  }

  @Override
  protected Map<String, org.apache.calcite.schema.Table> getTableMap() {
    return tables.get();
  }

  @Override
  public Lookup<? extends Schema> subSchemas() {
    return new Lookup<LazySchema>() {
      @Override
      public @Nullable LazySchema get(String name) {
        return child(name);
      }

      @Override
      public @Nullable Named<LazySchema> getIgnoreCase(String name) {
        LazySchema child = child(name);
        return child == null
            ? null
            : new Named<>(child.path.substring(child.path.length() - name.length()), child);
      }

      @Override
      public Set<String> getNames(LikePattern pattern) {
        return Set.of();
      }
    };
  }

  /** Calcite would prefer a subschema to a table of its name. That one can be named in quotes. */
  private @Nullable LazySchema child(String name) {
    String whole = path.isEmpty() ? name : path + "." + name;
    return !name.isEmpty() && !tables.get().containsKey(name) && known.leadsToSchema(whole)
        ? children.computeIfAbsent(name, unused -> new LazySchema(spelt(whole), known, entry))
        : null;
  }

  private String spelt(String schema) {
    return known.in(schema).stream()
        .map(Table::schema)
        .filter(schema::equalsIgnoreCase)
        .findFirst()
        .orElse(schema);
  }

  private Map<String, org.apache.calcite.schema.Table> entries() {
    Map<String, org.apache.calcite.schema.Table> entries =
        new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    known.in(path).forEach(table -> entries.put(table.name(), entry.apply(table)));
    return entries;
  }
}
