package dev.tufa.planner.engine;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexCall;

/** Runs classical plans. The planner reaches its engine through this interface alone. */
public interface Engine extends AutoCloseable {
  /** The tables that the sources hold now, but for those of a database that is down. */
  default List<Table> tables() {
    return tables(Reach.ALL);
  }

  /** The tables that lie in no database, and those of the databases within reach. */
  List<Table> tables(Reach reach);

  /** The names of the sources that are databases. None is contacted. */
  List<String> databases();

  /** Why each database failed that the last listing of all tables left out. */
  List<String> unreached();

  /** The views that lie beside those tables. */
  List<SavedView> views(Reach reach);

  /**
   * Where a schema's new tables go.
   *
   * @throws TufaException if it takes no writes
   */
  Shelf shelf(String schema);

  /**
   * A file to write. Unless it is raw, no text in it passes for a spreadsheet's formula.
   *
   * @throws TufaException if it lies outside the sources, or is there and may not be overwritten
   */
  Export export(String file, boolean overwrite, boolean raw);

  /** The schema whose tables need no qualifier. */
  default String currentSchema() {
    return Table.DEFAULT_SCHEMA;
  }

  /** A table's profile, if one was made and the table is known not to have changed since. */
  default Optional<Profile> knownProfile(Table table) {
    return Optional.empty();
  }

  /** A small table of given rows. Each value is a text, to be cast to its column's type. */
  Table table(
      String schema,
      String name,
      List<Column> columns,
      Supplier<List<List<Optional<String>>>> rows);

  /** The functions that queries may call, by name in lower case. */
  Map<String, FunctionKind> functions();

  /**
   * The name of the type of a call to an {@link EngineFunction} or {@link EngineAggregate}. Its
   * operands are constants, or input references that stand for any value of their type.
   *
   * @throws TufaException if the function takes no such operands
   */
  String typeOf(RexCall call);

  /** Opens a place for one statement to work in. An engine may report how far a fragment is. */
  Workspace workspace(Cancellation cancellation, Progress progress);

  /** The same for the catalog, which reads little of each table and is not worth a cluster. */
  default Workspace catalogWorkspace(Cancellation cancellation) {
    return workspace(cancellation, Progress.SILENT);
  }

  @Override
  void close();

  /** What a function does with its operands. */
  enum FunctionKind {
    SCALAR,
    /** A scalar function that may give another value each time, such as {@code random}. */
    VOLATILE,
    /** An aggregate or a window function. */
    AGGREGATE
  }
}
