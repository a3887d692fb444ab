package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import dev.tufa.planner.sql.Aggregation;
import dev.tufa.planner.sql.SortKey;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The aggregates that depend on the order of their rows, which Spark's own do not keep. */
record Gathering(Aggregates aggregates) {
  Optional<String> spelling(String name) {
    List<Value> operands = call().operands();
    Value value = operands.get(0);
    return Optional.ofNullable(
        switch (name + "/" + operands.size()) {
          case "list/1", "array_agg/1" -> unlessEmpty(list(value, call().order(), "true"));
          case "string_agg/1", "group_concat/1", "listagg/1" -> joined(value, "','");
          case "string_agg/2", "group_concat/2", "listagg/2" ->
              operands
                  .get(1)
                  .text()
                  .map(separator -> joined(value, Literals.string(separator)))
                  .orElse(null);
          case "first/1", "arbitrary/1" -> end(value, true, "true");
          case "last/1" -> end(value, false, "true");
          case "any_value/1" -> end(value, true, value.sql() + " IS NOT NULL");
          case "min_by/3", "arg_min/3", "max_by/3", "arg_max/3" ->
              best(
                  value,
                  new SortKey<>(operands.get(1), name.contains("max"), false),
                  operands.get(2));
          default -> null;
        });
  }

  /** The value at or above a share of all. */
  String quantile(Value value, String fraction) {
    return sorted(value)
        .in(
            "try_element_at(#1, greatest(CAST(ceil(size(#1) * %s) AS INT), 1))".formatted(fraction),
            value.type())
        .sql();
  }

  /** Between two decimals, DuckDB cuts off the digits that their type lacks. */
  String interpolated(Value value, String fraction) {
    String place = "((size(#1) - 1) * " + fraction + ")";
    String exact =
        "(get(#1, CAST(floor(%1$s) AS INT)) * (1 - %1$s %% 1) + get(#1, CAST(ceil(%1$s) AS INT)) * (%1$s %% 1))"
            .formatted(place);
    return Template.fill(
        "if(%1$s < 0, ceil(%1$s, %2$d), floor(%1$s, %2$d))".formatted(exact, value.type().scale()),
        sorted(value));
  }

  private Aggregation<Value> call() {
    return aggregates.call();
  }

  private Value sorted(Value value) {
    var all = new Value(aggregates.of("collect_list", value.sql()), value.type().list());
    return new Value(Ordering.sorted(all), all.type());
  }

  private String joined(Value value, String separator) {
    Value text = aggregates.casts().to(Type.VARCHAR, value);
    return "array_join(%s, %s)"
        .formatted(
            unlessEmpty(list(text, call().order(), value.sql() + " IS NOT NULL")), separator);
  }

  private String best(Value value, SortKey<Value> key, Value count) {
    String given = value.sql() + " IS NOT NULL AND " + key.value().sql() + " IS NOT NULL";
    // The count is the same in every row, but it may come as a column.
    String most = aggregates.where("max", count.sql());
    return "slice(%s, 1, %s)".formatted(unlessEmpty(list(value, List.of(key), given)), most);
  }

  /** The first or the last value of the rows that are wanted. */
  private String end(Value value, boolean first, String wanted) {
    List<SortKey<Value>> order = call().order();
    if (order.isEmpty()) {
      return "("
          + aggregates.where(first ? "first" : "last", item(value, order, wanted) + ", true")
          + ").item";
    } else if (order.stream().map(SortKey::descending).distinct().count() == 1) {
      return "("
          + aggregates.where(
              first == order.get(0).descending() ? "max" : "min", item(value, order, wanted))
          + ").item";
    }
    return "try_element_at(%s, %d)".formatted(list(value, order, wanted), first ? 1 : -1);
  }

  private String list(Value value, List<SortKey<Value>> order, String wanted) {
    String items = aggregates.where("collect_list", item(value, order, wanted));
    if (order.stream().map(SortKey::descending).distinct().count() == 1) {
      items = "sort_array(%s, %s)".formatted(items, !order.get(0).descending());
    } else if (!order.isEmpty()) {
      items = "array_sort(%s, (a, b) -> CASE%s ELSE 0 END)".formatted(items, comparisons(order));
    }
    String values = "(" + items + ").item";
    return call().distinct() ? "array_distinct(" + values + ")" : values;
  }

  /** A value after its keys, each of which follows a flag that puts NULL in its place. */
  private static String item(Value value, List<SortKey<Value>> order, String wanted) {
    var fields = new StringBuilder();
    for (int i = 0; i < order.size(); i++) {
      SortKey<Value> key = order.get(i);
      fields.append(
          "'k%d', named_struct('last', %s IS %s, 'key', %s), "
              .formatted(
                  i,
                  key.value().sql(),
                  key.nullsFirst() == key.descending() ? "NULL" : "NOT NULL",
                  Ordering.key(key.value())));
    }
    return "CASE WHEN %s THEN named_struct(%s'item', %s) END"
        .formatted(wanted, fields, value.sql());
  }

  private static String comparisons(List<SortKey<Value>> order) {
    return IntStream.range(0, order.size())
        .mapToObj(
            i ->
                " WHEN a.k%1$d <> b.k%1$d THEN if(a.k%1$d %2$s b.k%1$d, -1, 1)"
                    .formatted(i, order.get(i).descending() ? ">" : "<"))
        .collect(joining());
  }

  private static String unlessEmpty(String list) {
    return "nullif(" + list + ", array())";
  }
}
