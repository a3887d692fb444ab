package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.Types;
import dev.tufa.planner.sql.Query;
import dev.tufa.planner.sql.Relation;
import dev.tufa.planner.sql.SortKey;
import dev.tufa.planner.sql.Subqueries;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;

/** Writes the nodes that have no input. Between queries, an interval is carried as its text. */
record Leaves(
    Function<Table, String> tables, Function<StoredRows, List<String>> storedTypes, Casts casts) {
  /** A value as a column of a result. As in DuckDB, a bare NULL becomes an INTEGER. */
  static Value leaving(Value value) {
    if (value.type().equals(Type.INTERVAL)) {
      return new Value(Intervals.text(value), Type.INTERVAL);
    }
    Type type = value.type().equals(Type.NULL) ? Type.INTEGER : value.type();
    return new Value(Casts.plain(value.sql(), type, false), type);
  }

  Relation<Value> table(Table table, Subqueries<Value> subqueries) {
    return read(tables.apply(table), table.columns().stream().map(Column::typeName), subqueries);
  }

  Relation<Value> stored(StoredRows stored, Subqueries<Value> subqueries) {
    Relation<Value> rows =
        read(
            stored.name(),
            Stream.concat(storedTypes.apply(stored).stream(), Stream.of("BIGINT")),
            subqueries);
    List<Value> values = new ArrayList<>(rows.columns());
    stored.getRowType().getFieldList().stream()
        .filter(field -> field.getType().getSqlTypeName() == SqlTypeName.NULL)
        .forEach(field -> values.set(field.getIndex(), new Value("NULL", Type.NULL)));
    var order = new SortKey<>(Util.last(values), false, false);
    return subqueries.select(new Relation<>(rows.from(), values, List.of(order)), values, "");
  }

  Relation<Value> values(Values values, Subqueries<Value> subqueries) {
    List<List<Value>> columns = new ArrayList<>();
    for (RelDataTypeField field : values.getRowType().getFieldList()) {
      Type declared = Types.nameOf(field.getType()).map(Type::new).orElse(Type.NULL);
      columns.add(
          values.getTuples().isEmpty()
              ? List.of(new Value(Literals.nullOf(declared), declared))
              : casts.alike(
                  values.getTuples().stream()
                      .map(row -> casts.typing().literal(row.get(field.getIndex())))
                      .toList()));
    }
    IntFunction<List<Value>> row = i -> columns.stream().map(column -> column.get(i)).toList();
    String rows =
        values.getTuples().size() < 2
            ? "SELECT "
                + (columns.isEmpty() ? "1" : Value.list(row.apply(0)))
                + (values.getTuples().isEmpty() ? " WHERE false" : "")
            : IntStream.range(0, values.getTuples().size())
                .mapToObj(i -> "(" + Value.list(row.apply(i)) + ")")
                .collect(joining(", ", "VALUES ", ""));
    return subqueries.of(new Query<>(rows, row.apply(0)));
  }

  private static Relation<Value> read(
      String source, Stream<String> types, Subqueries<Value> subqueries) {
    Relation<Value> rows =
        subqueries.aliased(source, types.map(type -> new Value("", new Type(type))).toList());
    List<Value> values =
        rows.columns().stream()
            .map(column -> column.type().equals(Type.INTERVAL) ? Intervals.parse(column) : column)
            .toList();
    return values.equals(rows.columns()) ? rows : subqueries.select(rows, values, "");
  }
}
