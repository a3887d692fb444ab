package dev.tufa.spark.engine;

import com.google.common.base.Suppliers;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.ForeignRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Reach;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.TableIdentity;
import dev.tufa.spark.cluster.Catalog;
import dev.tufa.spark.cluster.Field;
import dev.tufa.spark.sql.SparkTypes;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A table or a view of the Spark session. DuckDB knows its columns, and never sees its rows. */
final class SessionTable implements Table {
  private final String schema;
  private final Catalog.Entry entry;
  private final Supplier<List<Field>> fields;

  private SessionTable(String schema, Catalog.Entry entry, Catalog catalog) {
    this.schema = schema;
    this.entry = entry;
    this.fields = Suppliers.memoize(() -> read(catalog));
  }

  /** What needs no qualifier in Spark needs none here. Any other database is a schema. */
  static Stream<Table> in(Catalog catalog, Reach reach) {
    List<String> others = reach.equals(Reach.NONE) ? List.of() : catalog.otherDatabases();
    return Stream.concat(
        catalog.tables().stream().map(entry -> new SessionTable(DEFAULT_SCHEMA, entry, catalog)),
        others.stream()
            .filter(reach::includes)
            .flatMap(database -> catalog.tables(database).stream())
            .map(entry -> new SessionTable(entry.database(), entry, catalog)));
  }

  @Override
  public String schema() {
    return schema;
  }

  @Override
  public boolean liesIn(String name) {
    return schema.equalsIgnoreCase(name)
        || (!name.isEmpty() && entry.database().equalsIgnoreCase(name));
  }

  @Override
  public String name() {
    return entry.name();
  }

  /** A column of a type that Tufa has not is listed as text, and refused when it is read. */
  @Override
  public List<Column> columns() {
    return fields().stream()
        .map(field -> Column.of(field.name(), SparkTypes.toDuckDb(field.type()).orElse("VARCHAR")))
        .toList();
  }

  @Override
  public String sql() {
    return ForeignRows.placeholder(this);
  }

  /** A temporary view has none, since another application may give its name to other rows. */
  @Override
  public Optional<TableIdentity> identity() {
    return entry.database().isEmpty()
        ? Optional.empty()
        : Optional.of(TableIdentity.at("spark:" + entry.sql()));
  }

  /** It may be appended to meanwhile, or be a view that draws its rows by chance. */
  @Override
  public boolean mayChange() {
    return true;
  }

  List<Field> fields() {
    return fields.get();
  }

  Catalog.Entry entry() {
    return entry;
  }

  private List<Field> read(Catalog catalog) {
    try {
      return catalog.columns(entry);
    } catch (TufaException e) {
      throw e.code() == ErrorCode.UNSUPPORTED
          ? new TufaException(
              ErrorCode.BAD_SOURCE,
              "Spark cannot open %s. See that spark.table can read it.".formatted(entry.sql()),
              e)
          : e;
    }
  }
}
