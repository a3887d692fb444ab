package dev.tufa.planner.system;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Table;
import java.sql.JDBCType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The columns of one of Tufa's own tables, and how each is read from a thing that it lists. */
final class Layout<T> {
  private final List<Column> columns = new ArrayList<>();
  private final Map<String, String> remarks = new HashMap<>();
  private final List<Function<T, Optional<?>>> cells = new ArrayList<>();

  Layout<T> with(String name, String remark, JDBCType type, Function<T, ?> cell) {
    return maybe(name, remark, type, thing -> Optional.of(cell.apply(thing)));
  }

  /** A column that may be NULL. */
  Layout<T> maybe(String name, String remark, JDBCType type, Function<T, Optional<?>> cell) {
    String typeName =
        type == JDBCType.TIMESTAMP_WITH_TIMEZONE ? "TIMESTAMP WITH TIME ZONE" : type.name();
    columns.add(new Column(name, typeName, type, 0, 0));
    cells.add(cell);
    remarks.put(name, remark);
    return this;
  }

  Table table(String name, String remark, Supplier<List<T>> things, Engine engine) {
    return new OwnTable(
        engine.table(
            Table.SYSTEM_SCHEMA,
            name,
            List.copyOf(columns),
            () -> things.get().stream().map(this::row).toList()),
        remark,
        remarks);
  }

  private List<Optional<String>> row(T thing) {
    return cells.stream().map(cell -> cell.apply(thing).map(Object::toString)).toList();
  }
}
