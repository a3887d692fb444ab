package dev.tufa.spark.sql;

import dev.tufa.planner.sql.Aggregation;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Writes one aggregate call that has a faithful spelling, and refuses any other.
 *
 * @param over the window's clause, or nothing
 */
record Aggregates(Aggregation<Value> call, String over, Casts casts) {
  Value write() {
    String name = call.function().getName().toLowerCase(Locale.ROOT);
    if (call.distinct()) {
      Ordering.requireGroupable(call.operands());
    }
    if (name.matches("count(_star)?")) {
      return new Value(count(), Type.BIGINT);
    }
    Type type = casts.typing().typeOf(call.function(), call.operands());
    if (call.distinct() && !over.isEmpty()) {
      throw SparkSql.refusal(name + "(DISTINCT …) over a window");
    }
    String sql =
        spelling(name, type)
            .orElseThrow(() -> Call.refusal("The aggregate " + name, call.operands()));
    return new Value(Casts.plain(sql, type, false), type);
  }

  /** A call of one of Spark's aggregates, with this call's DISTINCT and clauses. */
  String of(String function, String operands) {
    return where(function, (call.distinct() ? "DISTINCT " : "") + operands);
  }

  String where(String function, String operands) {
    return function
        + "("
        + operands
        + ")"
        + call.filter()
            .map(filter -> " FILTER (WHERE " + casts.to(Type.BOOLEAN, filter).sql() + ")")
            .orElse("")
        + over;
  }

  private String count() {
    String operands = call.operands().isEmpty() ? "*" : Value.list(call.operands());
    return call.distinct() && !over.isEmpty()
        ? "CAST(size(" + where("collect_set", operands) + ") AS BIGINT)"
        : of("count", operands);
  }

  private Optional<String> spelling(String name, Type type) {
    List<Value> operands = call.operands();
    if (operands.isEmpty()) {
      return Optional.empty();
    }
    Value value = operands.get(0);
    boolean numbers =
        operands.stream().allMatch(each -> each.type().isNumber() || each.type().equals(Type.NULL));
    Supplier<String> doubles = () -> Value.list(casts.to(Type.DOUBLE, operands));
    return Optional.ofNullable(
        switch (name + "/" + operands.size()) {
          case "sum/1" -> numbers || value.type().equals(Type.BOOLEAN) ? sum(value) : null;
          case "avg/1", "mean/1" ->
              numbers
                  ? "CAST(" + sum(value) + " AS DOUBLE) / " + of("count", value.sql())
                  : value.type().equals(Type.INTERVAL) ? meanInterval(value) : null;
          case "min/1", "max/1" ->
              Ordering.isPlain(value.type())
                  ? of(name, value.sql())
                  : where(name + "_by", value.sql() + ", " + Ordering.key(value));
          case "bool_and/1", "bool_or/1" -> of(name, casts.to(Type.BOOLEAN, value).sql());
          case "count_if/1", "countif/1" ->
              of("sum", "CAST(" + casts.to(Type.BOOLEAN, value).sql() + " AS INT)");
          case "stddev/1",
              "stddev_samp/1",
              "stddev_pop/1",
              "variance/1",
              "var_samp/1",
              "var_pop/1",
              "covar_pop/2",
              "covar_samp/2" ->
              numbers ? of(name, doubles.get()) : null;
          case "corr/2" ->
              numbers && !call.distinct() ? correlation(casts.to(Type.DOUBLE, operands)) : null;
          case "median/1", "quantile_cont/2" ->
              value.type().isNumber() ? interpolated(value, type) : null;
          case "quantile_disc/2", "quantile/2" -> new Gathering(this).quantile(value, fraction());
          case "mode/1" -> Ordering.isPlain(value.type()) ? of("mode", value.sql()) : null;
          case "arg_min/2", "argmin/2", "min_by/2", "arg_max/2", "argmax/2", "max_by/2" ->
              where(
                  name.contains("min") ? "min_by" : "max_by",
                  value.sql() + ", " + value.unlessNull(Ordering.key(operands.get(1))));
          default -> new Gathering(this).spelling(name).orElse(null);
        });
  }

  /** Spark's sum has only ten digits more than its operand, or is a BIGINT. */
  private String sum(Value value) {
    Type type = value.type();
    String wider =
        type.isFloating()
            ? "DOUBLE"
            : type.is("BIGINT|UINTEGER")
                ? "DECIMAL(28,0)"
                : type.is("BOOLEAN|NULL") ? "INT" : type.spark();
    return of("sum", "CAST(" + value.sql() + " AS " + wider + ")");
  }

  /** As in DuckDB, what is left over goes to the next smaller part, or stays in the last. */
  private String meanInterval(Value interval) {
    Stream<String> sums =
        Stream.of("months", "days", "micros")
            .map(part -> sum(interval.in("(#1)." + part, Type.BIGINT)));
    String days = "#2 div #4 + #1 % #4 * 30 div #4";
    String micros =
        "#3 div #4 + #3 % #4 + (#2 % #4 + #1 % #4 * 30 % #4) * " + Intervals.DAY + "L div #4";
    return Template.fill(
        Intervals.of("#1 div #4", "(" + days + ")", "(" + micros + ")"),
        Stream.concat(sums, Stream.of("nullif(" + of("count", interval.sql()) + ", 0)"))
            .map(sql -> new Value(sql, Type.BIGINT))
            .toList());
  }

  /** Spark's own fails where a column is constant. */
  private String correlation(List<Value> pair) {
    String covariance = where("covar_pop", Value.list(pair));
    String spread =
        where("stddev_pop", pair.get(1).unlessNull(pair.get(0).sql()))
            + " * "
            + where("stddev_pop", pair.get(0).unlessNull(pair.get(1).sql()));
    return "if(%1$s = 0, double('nan'), %2$s / (%1$s))".formatted(spread, covariance);
  }

  private String interpolated(Value value, Type type) {
    if (type.isDecimal()) {
      return new Gathering(this).interpolated(value, fraction());
    }
    Type several = Type.DOUBLE.list();
    String fractions =
        type.equals(several)
            ? Casts.plain(call.operands().get(1).sql(), several, false)
            : fraction();
    return of("percentile", casts.to(Type.DOUBLE, value).sql() + ", " + fractions);
  }

  private String fraction() {
    String fraction =
        call.operands().size() == 1 ? "0.5" : call.operands().get(1).text().orElse("");
    if (!fraction.matches("0?\\.\\d+|[01](\\.0*)?")) {
      throw SparkSql.refusal("A quantile that is not one number from 0 to 1");
    }
    return fraction + "BD";
  }
}
