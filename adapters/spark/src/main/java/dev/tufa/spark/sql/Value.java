package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/**
 * A written expression. Spark's type for it is exactly the one that carries its own.
 *
 * @param constant the expression in the plan, if it is a constant
 * @param text a constant's value, unless that is NULL or nested
 */
record Value(String sql, Type type, Optional<RexNode> constant, Optional<String> text) {
  Value(String sql, Type type) {
    this(sql, type, Optional.empty(), Optional.empty());
  }

  /** The template, with this value as #1. */
  Value in(String template, Type result) {
    return new Value(Template.fill(template, this), result);
  }

  Value field(String name) {
    return type.fields().entrySet().stream()
        .filter(field -> field.getKey().equalsIgnoreCase(name))
        .findFirst()
        .map(field -> in("(#1)[" + Literals.string(field.getKey()) + "]", field.getValue()))
        .orElseThrow(() -> SparkSql.refusal("The field " + name + " of " + type));
  }

  List<Value> fields() {
    return type.fields().keySet().stream().map(this::field).toList();
  }

  /** A list of what the function makes of each element of this one. */
  String each(Function<Value, String> function) {
    // The lists within an element have shorter types, and so other names.
    var element = new Value("e" + type.name().length(), type.element());
    return "transform(%s, %s -> %s)".formatted(sql, element.sql(), function.apply(element));
  }

  /** Some SQL, or NULL where this value is. */
  String unlessNull(String other) {
    return "CASE WHEN " + sql + " IS NOT NULL THEN " + other + " END";
  }

  static String list(List<Value> values) {
    return values.stream().map(Value::sql).collect(joining(", "));
  }
}
