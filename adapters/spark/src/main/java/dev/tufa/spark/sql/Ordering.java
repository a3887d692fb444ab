package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** How DuckDB compares and sorts. */
final class Ordering {
  private Ordering() {}

  /** Whether Spark compares values of the type as they are. */
  static boolean isPlain(Type type) {
    return type.equals(Type.NULL) || (!type.isNested() && SparkTypes.carrier(type).isPresent());
  }

  /**
   * What Spark must compare in a value's place. Within a list or a struct, NULL is the greatest.
   */
  static String key(Value value) {
    Type type = value.type();
    if (isPlain(type)) {
      return value.sql();
    } else if (type.equals(Type.INTERVAL)) {
      return Template.fill(Intervals.LENGTH, value);
    } else if (type.isList()) {
      return value.each(element -> tuple(List.of(element)));
    } else if (type.isStruct()) {
      return value.unlessNull(tuple(value.fields()));
    }
    throw SparkSql.refusal("Comparing values of " + type);
  }

  /** Refuses values that Spark, which groups them as they are, would put in other groups. */
  static void requireGroupable(List<Value> values) {
    for (Value value : values) {
      if (value.type().equals(Type.INTERVAL) || value.type().spark().contains("MAP<")) {
        throw SparkSql.refusal("Grouping by " + value.type());
      }
    }
  }

  /** The keys of values in their common type. A text that meets a number is read as one. */
  static List<Value> comparable(List<Value> values, Casts casts) {
    List<Value> others = values.stream().filter(value -> !value.type().isText()).toList();
    Type common = widestDecimal(others).orElseGet(() -> casts.typing().common(others));
    if (common.equals(Type.NULL)) {
      common = others.size() == values.size() ? Type.NULL : Type.VARCHAR;
    } else if (!common.isNumber()
        && !common.equals(Type.BOOLEAN)
        && values.stream().anyMatch(value -> value.type().isText() && value.constant().isEmpty())) {
      throw SparkSql.refusal("Comparing VARCHAR with " + common + " without a CAST");
    }
    return casts.to(common, values).stream()
        .map(value -> isPlain(value.type()) ? value : new Value(key(value), value.type()))
        .toList();
  }

  /** Elsewhere DuckDB may drop a decimal's last digits to find a common type, but not here. */
  private static Optional<Type> widestDecimal(List<Value> values) {
    List<Type> types =
        values.stream().map(Value::type).filter(type -> !type.equals(Type.NULL)).toList();
    if (!types.stream().allMatch(Type::isExact) || types.stream().noneMatch(Type::isDecimal)) {
      return Optional.empty();
    }
    int scale = types.stream().mapToInt(Type::scale).max().orElseThrow();
    int digits = types.stream().mapToInt(Type::wholeDigits).max().orElseThrow();
    return Optional.of(
        new Type("DECIMAL(%d,%d)".formatted(Math.min(digits + scale, Type.MOST_DIGITS), scale)));
  }

  /** A list in rising order, with NULLs last. */
  static String sorted(Value list) {
    return isPlain(list.type().element())
        ? "array_sort(" + list.sql() + ")"
        : "transform(array_sort(%s), pair -> pair.item)"
            .formatted(
                list.each(
                    item ->
                        "named_struct('rank', %s, 'item', %s)"
                            .formatted(tuple(List.of(item)), item.sql())));
  }

  private static String tuple(List<Value> values) {
    return IntStream.range(0, values.size())
        .mapToObj(
            i ->
                "'n%1$d', %2$s IS NULL, 'k%1$d', %3$s"
                    .formatted(i, values.get(i).sql(), key(values.get(i))))
        .collect(joining(", ", "named_struct(", ")"));
  }
}
