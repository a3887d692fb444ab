package dev.tufa.spark.sql;

import java.util.List;

/** The functions of lists and structs. */
final class NestedValues {
  private NestedValues() {}

  static void addTo(Spellings table) {
    table.add("list_value|list_pack", "", "array()");
    table.add(
        "list_value|list_pack",
        "ANY...",
        call ->
            "array(" + Value.list(call.casts().to(call.type().element(), call.operands())) + ")");
    table.add(
        "[]|list_extract|list_element|array_extract",
        "LIST WHOLE",
        "try_element_at(#1, CAST(nullif(#2, 0) AS INT))");
    table.add(
        "[]|struct_extract",
        "ANY TEXT",
        call -> {
          if (!call.operand(0).type().isStruct()) {
            throw call.refusal();
          }
          return call.operand(0).field(call.constant(1)).sql();
        });
    table.add("len|length|array_length", "LIST", "size(#1)");
    table.add(
        "list_contains|list_has|array_contains|array_has|contains",
        "LIST PLAIN",
        call -> searched(call).fill("array_position(#1, #2) > 0"));
    table.add(
        "list_position|list_indexof|array_position",
        "LIST PLAIN",
        call ->
            searched(call)
                .fill("nullif(array_position(transform(#1, item -> item <=> #2), true), 0)"));
    table.add(
        "list_append|array_append",
        "RESULT ANY",
        call ->
            Template.fill(
                "concat(coalesce(#1, array()), array(#2))",
                call.operand(0),
                call.casts().to(call.type().element(), call.operand(1))));
    table.add(
        "list_concat|list_cat|array_concat",
        "RESULT RESULT",
        "concat(coalesce(#1, array()), coalesce(#2, array()))");
    table.add("list_sort|array_sort", "LIST", call -> Ordering.sorted(call.operand(0)));
    table.add("list_min", "LIST", call -> ofPlain(call).fill("array_min(#1)"));
    table.add("list_max", "LIST", call -> ofPlain(call).fill("array_max(#1)"));
    table.add("list_reverse|array_reverse", "LIST", "reverse(#1)");
    table.add(
        "array_to_string",
        "LIST TEXT",
        call ->
            Template.fill(
                "CASE WHEN size(#1) = 0 OR size(array_compact(#1)) > 0 THEN array_join(#1, #2) END",
                call.casts().to(Type.VARCHAR.list(), call.operand(0)),
                call.operand(1)));
    table.add("range", "WHOLE", series("0L", "#1 - 1"));
    table.add("range", "WHOLE WHOLE", series("#1", "#2 - 1"));
    table.add("generate_series", "WHOLE", series("0L", "#1"));
    table.add("generate_series", "WHOLE WHOLE", series("#1", "#2"));
    table.add("generate_series", "LOCAL LOCAL INTERVAL", NestedValues::days);
  }

  /** Spark's sequence would count down. */
  private static String series(String first, String last) {
    return "if(%1$s > %2$s, array(), sequence(%1$s, %2$s))".formatted(first, last);
  }

  /** Not by months, which DuckDB adds to the moment before, and Spark to the first. */
  private static String days(Call call) {
    if (!call.type().element().equals(Type.TIMESTAMP)
        || !call.constant(2).matches("[1-9]\\d* days?|(?!00:00:00)[\\d:]+")) {
      throw call.refusal();
    }
    return Template.fill(
        "if(#1 > #2, array(), sequence(#1, #2, INTERVAL '0.000001' SECOND * #3))",
        call.operand(0),
        call.operand(1),
        call.operand(2).in(Intervals.LENGTH, Type.BIGINT));
  }

  private static Call ofPlain(Call call) {
    if (!Ordering.isPlain(call.type())) {
      throw call.refusal();
    }
    return call;
  }

  private static Call searched(Call call) {
    Value list = call.operand(0);
    Type type =
        call.casts()
            .typing()
            .common(List.of(new Value("", list.type().element()), call.operand(1)));
    if (!Ordering.isPlain(type)) {
      throw call.refusal();
    }
    return call.with(
        List.of(call.casts().to(type.list(), list), call.casts().to(type, call.operand(1))));
  }
}
