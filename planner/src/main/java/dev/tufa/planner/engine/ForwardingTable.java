package dev.tufa.planner.engine;

import java.util.List;
import java.util.Optional;

/** A table that is another one, but for what it overrides. */
public interface ForwardingTable extends Table {
  Table table();

  /** The table that lies under all that forward to it. */
  static Table innermost(Table table) {
    return table instanceof ForwardingTable outer ? innermost(outer.table()) : table;
  }

  @Override
  default String schema() {
    return table().schema();
  }

  @Override
  default boolean liesIn(String schema) {
    return table().liesIn(schema);
  }

  @Override
  default String name() {
    return table().name();
  }

  @Override
  default List<Column> columns() {
    return table().columns();
  }

  @Override
  default String sql() {
    return table().sql();
  }

  @Override
  default Kind kind() {
    return table().kind();
  }

  @Override
  default Optional<TableIdentity> identity() {
    return table().identity();
  }

  @Override
  default boolean restore() {
    return table().restore();
  }

  @Override
  default boolean mayChange() {
    return table().mayChange();
  }

  @Override
  default Optional<String> remarks() {
    return table().remarks();
  }

  @Override
  default Optional<String> remarks(String column) {
    return table().remarks(column);
  }
}
