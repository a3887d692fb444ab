package dev.tufa.planner.validate;

import com.google.common.collect.ImmutableList;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Types;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.semantic.Plans;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** The engine's tables as Calcite's schemas, for one statement. */
final class Catalog {
  static final int DEEPEST_VIEW = 30;

  private final KnownTables tables;
  private final RelOptCluster cluster;

  /** The views that are being read, from the outermost in. */
  private final List<String> views;

  private final String currentSchema;
  private final Set<String> columnsSeen = new LinkedHashSet<>();

  Catalog(KnownTables tables, String currentSchema) {
    this(tables, currentSchema, Converter.cluster(new Types()), List.of());
  }

  private Catalog(
      KnownTables tables, String currentSchema, RelOptCluster cluster, List<String> views) {
    this.cluster = cluster;
    this.views = views;
    this.tables = tables;
    this.currentSchema = tables.schema(currentSchema);
  }

  /** What a view's own query sees. */
  Catalog inside(View view, String schema) {
    List<String> path =
        ImmutableList.<String>builder()
            .addAll(views)
            .add(view.schema() + "." + view.name())
            .build();
    if (views.contains(Util.last(path)) || path.size() > DEEPEST_VIEW) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY,
          "A view cannot read itself, nor views nest more than %s deep: %s. Have one of them read a table."
              .formatted(DEEPEST_VIEW, String.join(" reads ", path)));
    }
    return new Catalog(tables, schema, cluster, path);
  }

  /** A view's own query needs no check, as it was counted with the query that reads it. */
  void checkExtent(Statement.Query query) {
    if (views.isEmpty()) {
      new Expansion(tables).check(query, currentSchema);
    }
  }

  RelOptCluster cluster() {
    return cluster;
  }

  Types types() {
    return (Types) cluster.getTypeFactory();
  }

  CalciteCatalogReader reader() {
    var root =
        new LazySchema(
            "",
            tables,
            table -> table instanceof View view ? new ViewEntry(view) : new Entry(table));
    return new CalciteCatalogReader(
        CalciteSchema.createRootSchema(false, false, "", root),
        List.of(currentSchema),
        types(),
        CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false"));
  }

  /** The tables, as a query would name them. */
  List<String> tableNames() {
    return Stream.concat(
            tables.listed().stream()
                .map(
                    table ->
                        (table.schema().equals(currentSchema) ? "" : table.schema() + ".")
                            + table.name()),
            tables.unlisted().stream().map(database -> database + ".*"))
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

  /** Each use of a view gets a plan of its own, as each use of a WITH query does. */
  private final class ViewEntry extends AbstractTable implements TranslatableTable {
    private final View view;
    private Analyzer.@Nullable Analysis unused;
    private @Nullable RelDataType rowType;

    ViewEntry(View view) {
      this.view = view;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
      if (rowType == null) {
        unused = Analyzer.analyze(view, Catalog.this);
        columnsSeen.addAll(unused.names());
        rowType =
            types.createStructType(
                RelOptUtil.getFieldTypeList(unused.plan().getRowType()), unused.names());
      }
      return rowType;
    }

    @Override
    public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
      RelNode plan = (unused == null ? Analyzer.analyze(view, Catalog.this) : unused).plan();
      unused = null;
      return Plans.builder(cluster)
          .push(plan)
          .project(
              cluster.getRexBuilder().identityProjects(plan.getRowType()),
              table.getRowType().getFieldNames(),
              true)
          .build();
    }
  }
}
