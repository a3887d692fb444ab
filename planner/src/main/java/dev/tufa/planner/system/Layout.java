package dev.tufa.planner.system;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Suppliers;
import dev.tufa.core.Cancellation;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Table;
import java.sql.JDBCType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** The columns of one of Tufa's own tables, and how each is read from a thing that it lists. */
final class Layout<T> {
  private static final Supplier<ObjectMapper> JSON = Suppliers.memoize(ObjectMapper::new);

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
    return add(new Column(name, typeName, type, 0, 0), remark, cell);
  }

  /** A column of lists, which only a lazy table can have. */
  Layout<T> list(String name, String remark, JDBCType element, Function<T, Optional<?>> cell) {
    return add(
        Column.of(name, element + "[]"),
        remark,
        thing -> cell.apply(thing).map(JSON.get()::valueToTree));
  }

  private Layout<T> add(Column column, String remark, Function<T, Optional<?>> cell) {
    columns.add(column);
    cells.add(cell);
    remarks.put(column.name(), remark);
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

  Table lazyTable(
      String name,
      String remark,
      Engine engine,
      BiFunction<Wanted, Cancellation, Stream<T>> things) {
    return new LazyTable<>(table(name, remark, List::of, engine), this, things);
  }

  /** Works out only these cells. */
  List<@Nullable Object> values(T thing, ImmutableBitSet wanted) {
    List<@Nullable Object> values = new ArrayList<>();
    wanted.forEach(column -> values.add(cells.get(column).apply(thing).orElse(null)));
    return values;
  }

  private List<Optional<String>> row(T thing) {
    return cells.stream().map(cell -> cell.apply(thing).map(Object::toString)).toList();
  }
}
