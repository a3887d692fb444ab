package dev.tufa.duckdb;

import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.duckdb.database.Databases;
import dev.tufa.duckdb.files.ParquetFolder;
import dev.tufa.duckdb.saving.FileExport;
import dev.tufa.duckdb.saving.FolderShelf;
import dev.tufa.duckdb.saving.ViewFile;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Engine.FunctionKind;
import dev.tufa.planner.engine.Export;
import dev.tufa.planner.engine.ForwardingTable;
import dev.tufa.planner.engine.Reach;
import dev.tufa.planner.engine.SavedView;
import dev.tufa.planner.engine.Shelf;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Workspace;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.calcite.rex.RexCall;

/** An in-memory DuckDB that can reach the sources, a folder to spill into, and nothing else. */
public final class DuckDbEngine implements Engine {
  private final Database database;
  private final SourceFiles files;
  private final Databases databases;
  private final Functions functions;
  private final List<Supplier<List<Table>>> others = new CopyOnWriteArrayList<>();
  private final Set<Workspace> workspaces = ConcurrentHashMap.newKeySet();

  private DuckDbEngine(Database database, SourceFiles files, Databases databases) {
    this.databases = databases;
    this.database = database;
    this.files = files;
    this.functions = new Functions(database);
  }

  public static DuckDbEngine open(List<Source> sources) {
    return open(sources, List.of(), Optional.empty());
  }

  /**
   * Of the databases among the sources, only those that are named as writable take writes. With no
   * zone, the system's is used.
   */
  public static DuckDbEngine open(
      List<Source> sources, List<String> writable, Optional<ZoneId> zone) {
    var databases = new Databases(sources, writable);
    var files = new SourceFiles(databases.others());
    return new DuckDbEngine(Database.open(files.readable(), zone), files, databases);
  }

  /** Adds tables that are no files. Each hides a file's table of the same name. */
  public void add(Supplier<List<Table>> tables) {
    others.add(tables);
  }

  /** Adds an application's database. */
  public void add(String name, DataSource source) {
    databases.add(name, source);
  }

  /** Adds a copy of Arrow rows as a table. */
  public void add(String name, VectorSchemaRoot rows) {
    List<Table> copy = List.of(ArrowTable.of(name, rows, database));
    add(() -> copy);
  }

  /** The files of a table that is Parquet, which another engine may read for itself. */
  public static Optional<ParquetFolder> parquetOf(Table table) {
    return ForwardingTable.innermost(table) instanceof FileTable file
        ? file.parquet()
        : Optional.empty();
  }

  @Override
  public List<String> databases() {
    return databases.names(files.spots());
  }

  @Override
  public List<Table> tables(Reach reach) {
    Map<String, Table> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Stream.concat(
            files.tables(database).stream(),
            Stream.concat(
                databases.tables(reach, files::spots),
                others.stream().flatMap(tables -> tables.get().stream())))
        .forEach(table -> byName.put(table.schema() + "." + table.name(), table));
    return List.copyOf(byName.values());
  }

  @Override
  public List<String> unreached() {
    return databases.unreached(files.spots());
  }

  @Override
  public List<SavedView> views(Reach reach) {
    return Stream.concat(
            files.spots().flatMap(spot -> ViewFile.find(spot).stream()),
            databases.views(reach, files::spots))
        .toList();
  }

  @Override
  public Shelf shelf(String schema) {
    return databases.shelf(schema, files::spots).orElseGet(() -> folder(schema));
  }

  private Shelf folder(String schema) {
    List<Path> folders = files.foldersOf(schema);
    if (folders.isEmpty()) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "The schema %s has no folder to save in. Give a folder as a source, or name the schema of one."
              .formatted(schema));
    }
    return new FolderShelf(folders, database);
  }

  @Override
  public Export export(String file, boolean overwrite, boolean raw) {
    return new FileExport(
        file, files.folders(), path -> files.namesake(path, database), overwrite, raw);
  }

  @Override
  public Table table(
      String schema,
      String name,
      List<Column> columns,
      Supplier<List<List<Optional<String>>>> rows) {
    return ListedTable.of(schema, name, columns, rows);
  }

  @Override
  public Map<String, FunctionKind> functions() {
    return functions.kinds();
  }

  @Override
  public String typeOf(RexCall call) {
    return functions.typeOf(call);
  }

  /** The value of a call on constants, as text; empty for NULL. */
  public Optional<String> textOf(RexCall constant) {
    return functions.textOf(constant);
  }

  /** The zone of its local times, which is the system's and not always the JVM's. */
  public ZoneId timeZone() {
    return database.query(
        "SELECT current_setting('TimeZone'), timezone(now())",
        rows -> {
          rows.next();
          return ZoneId.getAvailableZoneIds().contains(rows.getString(1))
              ? ZoneId.of(rows.getString(1))
              : ZoneOffset.ofTotalSeconds(rows.getInt(2));
        });
  }

  @Override
  public Workspace workspace(Cancellation cancellation, Progress progress) {
    return workspace(cancellation);
  }

  public DuckDbWorkspace workspace(Cancellation cancellation) {
    var workspace = new DuckDbWorkspace(database.duplicate(cancellation), workspaces::remove);
    workspaces.add(workspace);
    return workspace;
  }

  @Override
  public void close() {
    List.copyOf(workspaces).forEach(Workspace::close);
    databases.close();
    database.close();
    database.scratch().close();
  }
}
