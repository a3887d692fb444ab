package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

/** Writing JSON, and reading a text from it. */
final class Json {
  private Json() {}

  static void addTo(Spellings table) {
    table.add("to_json", "ANY", call -> call.operand(0).unlessNull(written(call, call.operand(0))));
    table.add(
        "json_array",
        "ANY...",
        call ->
            call.operands().stream()
                .map(value -> written(call, value))
                .collect(joining(", ", "concat('[', concat_ws(',', ", "), ']')")));
    table.add("->>|json_extract_string", "TEXT TEXT", Json::extract);
  }

  /** Spark writes only nested values, so this one goes into a list, whose brackets are cut off. */
  private static String written(Call call, Value value) {
    if (!value.type().is("(VARCHAR|BOOLEAN|(TINY|SMALL|BIG)INT|INTEGER|DATE)(\\[])*")) {
      throw call.refusal();
    }
    return Template.fill("regexp_extract(to_json(array(#1)), '(?s).(.*).', 1)", value);
  }

  /** The engines write a number with an exponent, and a number within a part, differently. */
  private static String extract(Call call) {
    String path =
        call.constant(1).matches("[A-Za-z_]\\w*") ? "$." + call.constant(1) : call.constant(1);
    if (!path.matches("\\$(\\.[A-Za-z_]\\w*|\\[\\d+])+")) {
      throw SparkSql.refusal("The JSON path " + path);
    }
    Value json = call.casts().to(Type.JSON, call.operand(0));
    return Template.fill(
        "CASE WHEN #1 RLIKE '[0-9][.][0-9]+E-?[0-9]' AND NOT contains(#2, concat('\"', #1, '\"')) THEN %s ELSE #1 END"
            .formatted(Literals.refusal("Reading a very large or small number from JSON")),
        json.in("get_json_object(#1, " + Literals.string(path) + ")", Type.VARCHAR),
        call.operand(0));
  }
}
