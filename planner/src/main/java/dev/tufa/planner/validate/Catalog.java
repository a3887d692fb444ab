package dev.tufa.planner.validate;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Schemas;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Types;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** The engine's tables as Calcite's schemas, for one statement. */
final class Catalog {
  private final List<Table> tables;
  private final String currentSchema;
  private final Set<String> columnsSeen = new LinkedHashSet<>();

  Catalog(List<Table> tables, String currentSchema) {
    this.tables = tables;
    this.currentSchema = Schemas.named(currentSchema, tables);
  }

  CalciteCatalogReader reader(Types types) {
    SchemaPlus root = CalciteSchema.createRootSchema(false, false).plus();
    Map<String, SchemaPlus> schemas = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    schemas.put(Table.DEFAULT_SCHEMA, root.add(Table.DEFAULT_SCHEMA, new AbstractSchema()));
    for (Table table : tables) {
      schemas
          .computeIfAbsent(table.schema(), name -> root.add(name, new AbstractSchema()))
          .add(table.name(), new Entry(table));
    }
    return new CalciteCatalogReader(
        CalciteSchema.from(root),
        List.of(currentSchema),
        types,
        CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false"));
  }

  /** The tables, as a query would name them. */
  List<String> tableNames() {
    return tables.stream()
        .map(
            table ->
                (table.schema().equals(currentSchema) ? "" : table.schema() + ".") + table.name())
        .toList();
  }

  /** The columns of the tables that the statement has named so far. */
  Set<String> columnsSeen() {
    return columnsSeen;
  }

  /** A plan's scan gives back the {@link Table} when asked to unwrap it. */
  private final class Entry extends AbstractTable {
    private final Table table;

    Entry(Table table) {
      this.table = table;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      RelDataTypeFactory.Builder row = types.builder();
      for (Column column : table.columns()) {
        columnsSeen.add(column.name());
        row.add(column.name(), ((Types) types).named(column.typeName()));
      }
      return row.build();
    }

    @Override
    public <C> @Nullable C unwrap(Class<C> wanted) {
      return wanted.isInstance(table) ? wanted.cast(table) : super.unwrap(wanted);
    }
  }
}
