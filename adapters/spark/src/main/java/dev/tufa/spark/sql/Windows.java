package dev.tufa.spark.sql;

import dev.tufa.planner.sql.Aggregation;
import dev.tufa.planner.sql.SortKey;
import dev.tufa.planner.sql.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowExclusion;

/** Writes one call over a window. */
record Windows(Aggregation<Value> call, Window<Value> window, SparkDialect dialect) {
  Value write() {
    if (window.frame().getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER) {
      throw SparkSql.refusal("EXCLUDE in a window");
    }
    Ordering.requireGroupable(window.partition());
    String name = call.function().getName().toLowerCase(Locale.ROOT);
    List<Value> operands = new ArrayList<>(call.operands());
    String nulls = call.ignoresNulls() ? " IGNORE NULLS" : "";
    switch (name) {
      case "rank", "dense_rank", "percent_rank", "cume_dist" -> {
        return typed(name + "()" + over(window.order(), ""));
      }
      case "row_number", "ntile" -> {
        return typed(name + "(" + Value.list(counts(operands, 0)) + ")" + over(byRow(), ""));
      }
      case "lag", "lead" -> {
        if (operands.size() == 3) {
          operands.set(2, dialect.casts().to(operands.get(0).type(), operands.get(2)));
        }
        return typed(
            name + "(" + Value.list(counts(operands, 1)) + ")" + nulls + over(byRow(), ""));
      }
      case "first_value", "last_value", "first", "last", "nth_value" -> {
        return typed(name + "(" + Value.list(counts(operands, 1)) + ")" + nulls + framed());
      }
      default -> {
        return new Aggregates(call, framed(), dialect.casts()).write();
      }
    }
  }

  private Value typed(String sql) {
    Type type = dialect.casts().typing().typeOf(call.function(), call.operands());
    return new Value(Casts.plain(sql, type, false), type);
  }

  /** The operands, where that at the index, if there is one, must be a constant count. */
  private List<Value> counts(List<Value> operands, int index) {
    if (index < operands.size()) {
      operands.set(index, new Value(count(operands.get(index)), Type.INTEGER));
    }
    return operands;
  }

  private String count(Value value) {
    return value
        .text()
        .filter(text -> text.matches("\\d{1,9}"))
        .orElseThrow(
            () ->
                SparkSql.refusal(
                    "An offset of %s that is no constant count"
                        .formatted(call.function().getName())));
  }

  /** Where the window's own order leaves it open, rows stay as they came. */
  private List<SortKey<Value>> byRow() {
    return Stream.concat(window.order().stream(), window.arrival().stream()).toList();
  }

  private String framed() {
    RexWindow frame = window.frame();
    boolean whole = frame.getLowerBound().isUnbounded() && frame.getUpperBound().isUnbounded();
    if (frame.isRows()) {
      return over(byRow(), window.between(this::count));
    } else if (whole || window.order().isEmpty()) {
      return over(byRow(), " ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING");
    } else if (frame.getLowerBound().getOffset() == null
        && frame.getUpperBound().getOffset() == null) {
      return over(window.order(), window.between(this::count));
    }
    SortKey<Value> key = window.order().get(0);
    Type type = key.value().type();
    if (type.equals(Type.DATE) || type.equals(Type.TIMESTAMP)) {
      Value micros =
          dialect.casts().to(Type.TIMESTAMP, key.value()).in(Moments.MICROS, Type.BIGINT);
      return over(List.of(key.on(micros)), window.between(Windows::length));
    } else if (!type.isNumber()) {
      throw SparkSql.refusal("A RANGE over " + type);
    }
    Value wide = dialect.casts().to(type.isWhole() ? Type.BIGINT : type, key.value());
    return over(List.of(key.on(wide)), window.between(this::count));
  }

  private static String length(Value interval) {
    return interval
        .text()
        .filter(text -> interval.type().equals(Type.INTERVAL))
        .map(Intervals.Constant::of)
        .filter(constant -> constant.months() == 0)
        .map(constant -> (constant.days() * Intervals.DAY + constant.micros()) + "L")
        .orElseThrow(() -> SparkSql.refusal("A RANGE of months, or of a varying length,"));
  }

  /** Spark wants an order even where there is none. */
  private String over(List<SortKey<Value>> order, String frame) {
    return " OVER ("
        + window.partitionBy(dialect)
        + (order.isEmpty() ? " ORDER BY 0" : SortKey.orderBy(order, dialect))
        + frame
        + ")";
  }
}
