package dev.tufa.spark.engine;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Export;
import dev.tufa.planner.engine.Reach;
import dev.tufa.planner.engine.SavedView;
import dev.tufa.planner.engine.Shelf;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.spark.cluster.Cluster;
import dev.tufa.spark.sql.SparkSql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;

/**
 * Runs fragments on Spark. DuckDB still says what they mean: it lists and reads the sources, types
 * the functions, and holds the results. Closing this closes neither of the two.
 */
public final class SparkEngine implements Engine {
  private final DuckDbEngine local;
  private final Cluster cluster;
  private final Map<String, String> settings;
  private final KnownFiles files;
  private final Set<Workspace> workspaces = ConcurrentHashMap.newKeySet();

  public SparkEngine(DuckDbEngine local, Cluster cluster) {
    this.local = local;
    this.cluster = cluster;
    this.settings = SparkSql.settings(local);
    this.files = new KnownFiles(cluster);
  }

  /** A table of the sources hides one of the session's that has its name. */
  @Override
  public List<Table> tables(Reach reach) {
    Map<String, Table> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Stream.concat(SessionTable.in(cluster.catalog(), reach), local.tables(reach).stream())
        .forEach(table -> byName.put(table.schema() + "." + table.name(), table));
    return List.copyOf(byName.values());
  }

  @Override
  public List<String> databases() {
    return Stream.concat(local.databases().stream(), cluster.catalog().otherDatabases().stream())
        .distinct()
        .toList();
  }

  @Override
  public List<String> unreached() {
    return local.unreached();
  }

  @Override
  public List<SavedView> views(Reach reach) {
    return local.views(reach);
  }

  @Override
  public Shelf shelf(String schema) {
    return local.shelf(schema);
  }

  @Override
  public Export export(String file, boolean overwrite, boolean raw) {
    return local.export(file, overwrite, raw);
  }

  @Override
  public Table table(
      String schema,
      String name,
      List<Column> columns,
      Supplier<List<List<Optional<String>>>> rows) {
    return new GivenTable(local.table(schema, name, columns, rows));
  }

  @Override
  public Map<String, FunctionKind> functions() {
    return local.functions();
  }

  @Override
  public String typeOf(RexCall call) {
    return local.typeOf(call);
  }

  @Override
  public Workspace workspace(Cancellation cancellation, Progress progress) {
    return open(Purpose.STATEMENT, cancellation, progress);
  }

  @Override
  public Workspace catalogWorkspace(Cancellation cancellation) {
    return open(Purpose.CATALOG, cancellation, Progress.SILENT);
  }

  private Workspace open(Purpose purpose, Cancellation cancellation, Progress progress) {
    var workspace =
        new SparkWorkspace(
            local,
            new Bridge(
                local.workspace(cancellation),
                cluster,
                () -> cluster.job(cancellation, progress, settings)),
            files,
            purpose,
            workspaces::remove);
    workspaces.add(workspace);
    return workspace;
  }

  @Override
  public void close() {
    List.copyOf(workspaces).forEach(Workspace::close);
    files.close();
  }
}
