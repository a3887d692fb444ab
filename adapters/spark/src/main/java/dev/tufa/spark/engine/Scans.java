package dev.tufa.spark.engine;

import static java.util.stream.Collectors.joining;

import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.ForwardingTable;
import dev.tufa.planner.engine.SourceChanged;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.TableIdentity;
import dev.tufa.spark.cluster.Field;
import dev.tufa.spark.cluster.ParquetTable;
import dev.tufa.spark.sql.SparkSql;
import dev.tufa.spark.sql.SparkTypes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.util.ImmutableBitSet;

/** Says what stands after FROM for each table in a statement's Spark SQL. */
final class Scans {
  /**
   * The first rows of many files are found by reading them all, which larger ones are not worth.
   */
  private static final long MOST_BYTES_UNDER_LIMIT = 128 << 20;

  private final Bridge bridge;
  private final KnownFiles files;
  private final Map<Scan, String> views = new HashMap<>();
  private final Set<Table> readInPlace = new HashSet<>();

  private enum Way {
    SESSION,
    COPY,
    FILES,
    FILES_IN_ORDER
  }

  private record Scan(Table table, Way way) {}

  Scans(Bridge bridge, KnownFiles files) {
    this.bridge = bridge;
    this.files = files;
  }

  /** The table with all its columns, of which only those that are used need have their values. */
  String rows(Table table, ImmutableBitSet used, Order order) {
    refuseUnknownTypes(table, used);
    if (ForwardingTable.innermost(table) instanceof SessionTable own) {
      return select(table, used, i -> own.fields().get(i).sql(), " FROM " + ofSession(own));
    }
    List<Column> columns = table.columns();
    Optional<ParquetTable> parquet =
        parquet(table)
            .filter(any -> used.asList().stream().map(columns::get).allMatch(Scans::isPlain))
            .filter(found -> files.isReadable(table, () -> bridge.job().canRead(found)));
    return parquet.isPresent()
        ? select(
            table,
            used,
            i -> Field.quoted(columns.get(i).name()),
            " FROM " + inPlace(table, parquet.get(), order))
        : select(table, used, i -> "c" + i, " FROM " + copied(table));
  }

  /** The same with no rows, for a query that is only checked. */
  String shape(Table table, ImmutableBitSet used) {
    refuseUnknownTypes(table, used);
    return select(table, ImmutableBitSet.of(), i -> "NULL", " LIMIT 0");
  }

  /** Says that a table's rows have been fetched anew. */
  void forget(Table table) {
    views.remove(new Scan(table, Way.COPY));
  }

  /** Fails if a file that Spark reads for itself is no longer what it was. */
  void checkUnchanged() {
    for (Table table : readInPlace) {
      if (!table.restore()) {
        throw SourceChanged.failure(table);
      }
    }
  }

  private String ofSession(SessionTable table) {
    return views.computeIfAbsent(
        new Scan(table, Way.SESSION),
        scan -> {
          String name = newName();
          bridge.job().attach(name, table.entry());
          return name;
        });
  }

  private String inPlace(Table table, ParquetTable parquet, Order order) {
    boolean inOrder =
        order == Order.SHOWS
            || (order == Order.LIMITED && parquet.bytes() <= MOST_BYTES_UNDER_LIMIT);
    readInPlace.add(table);
    return views.computeIfAbsent(
        new Scan(table, inOrder ? Way.FILES_IN_ORDER : Way.FILES),
        scan -> {
          String name = newName();
          bridge.job().attach(name, parquet, inOrder);
          return name;
        });
  }

  private String copied(Table table) {
    boolean lasting =
        !(table instanceof ForeignTable)
            && table.identity().flatMap(TableIdentity::state).isPresent();
    return views.computeIfAbsent(
        new Scan(table, Way.COPY),
        scan -> {
          String name = newName();
          String location =
              lasting ? files.copy(table, () -> bridge.upload(table)) : bridge.lend(table);
          bridge.attach(name, location, table.columns());
          return name;
        });
  }

  /** DuckDB takes a partition that is called NULL for NULL, and Spark for a text. */
  private static Optional<ParquetTable> parquet(Table table) {
    List<Field> fields =
        table.columns().stream()
            .filter(Scans::isPlain)
            .map(column -> new Field(column.name(), Bridge.sparkType(column)))
            .toList();
    return DuckDbEngine.parquetOf(table)
        .filter(folder -> !fields.isEmpty())
        .filter(
            folder ->
                folder.parts().stream()
                    .noneMatch(part -> part.toString().matches("(?is).*=null\\b.*")))
        .map(folder -> new ParquetTable(folder.folder(), folder.parts(), fields));
  }

  /** Whether both engines hold its values in the same way. */
  private static boolean isPlain(Column column) {
    return SparkTypes.isSame(column.typeName());
  }

  private static void refuseUnknownTypes(Table table, ImmutableBitSet used) {
    List<Column> columns = table.columns();
    for (int i : used) {
      Optional<String> unknown =
          ForwardingTable.innermost(table) instanceof SessionTable own
              ? Optional.of(own.fields().get(i).type())
                  .filter(type -> SparkTypes.toDuckDb(type).isEmpty())
              : Optional.of(columns.get(i).typeName())
                  .filter(type -> SparkTypes.toSpark(type).isEmpty());
      if (unknown.isPresent()) {
        throw SparkSql.refusal(
            "The type %s of the column %s.%s"
                .formatted(unknown.get(), table.name(), columns.get(i).name()));
      }
    }
  }

  private static String select(
      Table table, ImmutableBitSet used, IntFunction<String> value, String clauses) {
    List<Column> columns = table.columns();
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                "CAST(%s AS %s) AS c%d"
                    .formatted(
                        used.get(i) ? value.apply(i) : "NULL", Bridge.sparkType(columns.get(i)), i))
        .collect(joining(", ", "(SELECT ", clauses + ")"));
  }

  private static String newName() {
    return "scan_" + UUID.randomUUID().toString().replace("-", "");
  }
}
