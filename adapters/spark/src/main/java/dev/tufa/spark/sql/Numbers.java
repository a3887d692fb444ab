package dev.tufa.spark.sql;

/** Arithmetic and the functions of numbers. */
final class Numbers {
  private Numbers() {}

  static void addTo(Spellings table) {
    table.add("+|-|*", "NUMBER NUMBER", Numbers::arithmetic);
    table.add("+", "NUMBER", "#1");
    table.add("-", "NUMBER", call -> signed(call).fill("- #1"));
    // Spark's division by zero fails, where DuckDB's gives an infinity or NaN.
    table.add(
        "/",
        "NUMBER NUMBER",
        call ->
            inResultType(call)
                .fill(
                    isNonZero(call.operand(1))
                        ? "#1 / #2"
                        : "CASE WHEN #2 = 0 THEN #1 * pow(#2, -1) ELSE #1 / #2 END"));
    table.add(
        "%|mod",
        "NUMBER NUMBER",
        call ->
            inResultType(call)
                .fill(
                    call.type().isFloating()
                        ? "CASE WHEN #2 = 0 THEN #1 * double('nan') ELSE #1 % #2 END"
                        : "#1 % nullif(#2, 0)"));
    table.add("divide", "WHOLE WHOLE", "#1 div nullif(#2, 0)");
    table.add("abs", "NUMBER", "abs(#1)");
    table.add("sign", "NUMBER", "CASE WHEN isnan(#1) THEN 0 ELSE sign(#1) END");
    addRounding(table);
    table.add(
        "^|pow|power",
        "DOUBLE DOUBLE",
        "CASE WHEN #1 = 1 OR (#1 = -1 AND abs(#2) = double('inf')) THEN nanvl(#2 * 0, 0) + 1 ELSE pow(#1, #2) END");
    table.add(
        "sqrt", "DOUBLE", within("#1 < 0", "sqrt(#1)", "The square root of a negative number"));
    table.add("ln", "DOUBLE", logarithm("ln"));
    table.add("log|log10", "DOUBLE", logarithm("log10"));
    table.add(
        "log",
        "DOUBLE DOUBLE",
        within(
            "#1 IS NOT NULL AND #2 IS NOT NULL AND (#1 <= 0 OR #1 = 1 OR #2 <= 0)",
            "log10(#2) / log10(#1)",
            "This logarithm"));
    table.add("log2", "DOUBLE", logarithm("log2"));
    table.add("exp|cbrt|atan|degrees|radians", "DOUBLE", call -> call.fill(call.name() + "(#1)"));
    table.add(
        "sin|cos|tan",
        "DOUBLE",
        call ->
            call.fill(
                within("abs(#1) = double('inf')", call.name() + "(#1)", "An infinite angle")));
    table.add(
        "asin|acos",
        "DOUBLE",
        call ->
            call.fill(
                within(
                    "abs(#1) > 1 AND NOT isnan(#1)",
                    call.name() + "(#1)",
                    call.name() + " outside -1 to 1")));
    table.add("isnan", "DOUBLE", "CASE WHEN #1 IS NOT NULL THEN isnan(#1) END");
    table.add("isinf", "DOUBLE", "abs(#1) = double('inf')");
    table.add("isfinite", "DOUBLE", "abs(#1) < double('inf')");
    table.add("random", "", "rand()");
  }

  /** Spark's floor and ceil of a double give a BIGINT, and its round works on decimal digits. */
  private static void addRounding(Spellings table) {
    String small =
        "CASE WHEN abs(#1) < 1e18D AND #1 <> 0 THEN %s * if(#1 < 0, -1D, 1D) ELSE #1 END";
    table.add("floor", "EXACT", "floor(#1)");
    table.add("floor", "DOUBLE", small.formatted("abs(floor(#1))"));
    table.add("ceil|ceiling", "EXACT", "ceil(#1)");
    table.add("ceil|ceiling", "DOUBLE", small.formatted("abs(ceil(#1))"));
    table.add("trunc", "EXACT", "#1 - #1 % 1");
    table.add("trunc", "DOUBLE", small.formatted("floor(abs(#1))"));
    table.add("round", "EXACT", "round(#1)");
    table.add("round", "DOUBLE", small.formatted("round(abs(#1))"));
    table.add("round", "EXACT WHOLE", call -> call.fill("round(#1, " + digits(call) + ")"));
    table.add(
        "round",
        "DOUBLE WHOLE",
        call -> {
          int digits = digits(call);
          String scaled =
              digits < 0 ? "round(abs(#1) / %1$s) * %1$s" : "round(abs(#1) * %1$s) / %1$s";
          String rounded = scaled.formatted("1e" + Math.abs(digits) + "D");
          return call.fill(
              "CASE WHEN #1 = 0 OR #1 IS NULL THEN #1 WHEN %1$s < double('inf') THEN %1$s * sign(#1) ELSE %2$s END"
                  .formatted(rounded, digits < 0 ? "0D" : "#1"));
        });
  }

  private static int digits(Call call) {
    if (!call.constant(1).matches("-?1?\\d")) {
      throw SparkSql.refusal("round to " + call.constant(1) + " digits");
    }
    return Integer.parseInt(call.constant(1));
  }

  /** Spark keeps all the digits of decimals, which the cast to the result's type then checks. */
  private static String arithmetic(Call call) {
    return (call.type().isDecimal() ? call : inResultType(signed(call)))
        .fill("#1 " + call.name() + " #2");
  }

  /** The carrier of an unsigned type would not overflow where that does. */
  private static Call signed(Call call) {
    if (call.type().isUnsigned()) {
      throw call.refusal();
    }
    return call;
  }

  private static Call inResultType(Call call) {
    return call.with(call.casts().to(call.type(), call.operands()));
  }

  private static boolean isNonZero(Value value) {
    return value.text().filter(text -> text.matches(".*[1-9].*")).isPresent();
  }

  private static String logarithm(String function) {
    return within("#1 <= 0", function + "(#1)", "The logarithm of zero or less");
  }

  private static String within(String outside, String value, String what) {
    return "CASE WHEN %s THEN %s ELSE %s END"
        .formatted(outside, Literals.failure(what + " has no value."), value);
  }
}
