package dev.tufa.duckdb.database.dialect;

import dev.tufa.planner.engine.Restriction;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Spells a restriction so that the database keeps at least the rows that the engine would. */
public interface Comparison {
  Comparison NONE = restriction -> Optional.empty();

  /** Empty if it cannot be trusted to. */
  Optional<Condition> of(Restriction restriction);

  static Comparison of(String column, Class<?> constants) {
    return of(column, constants, "?", value -> value);
  }

  static Comparison of(
      String column, Class<?> constants, String placeholder, UnaryOperator<Object> bound) {
    Comparison any =
        restriction ->
            Optional.of(
                new Condition(
                    "%s %s (%s)"
                        .formatted(
                            column,
                            restriction.test().sql(),
                            String.join(
                                ", ",
                                Collections.nCopies(restriction.values().size(), placeholder))),
                    restriction.values().stream().map(Comparison::narrowed).map(bound).toList()));
    return any.when(
        value ->
            constants.isInstance(value) && !(value instanceof String text && text.contains("\0")));
  }

  default Comparison when(Predicate<Object> eachConstant) {
    return restriction ->
        restriction.values().stream().allMatch(eachConstant) ? of(restriction) : Optional.empty();
  }

  default Comparison orElse(Comparison other) {
    return restriction -> of(restriction).or(() -> other.of(restriction));
  }

  /** Also keeps the rows that pass another test, for the engine to decide. */
  default Comparison keeping(String test) {
    return restriction ->
        of(restriction)
            .map(own -> new Condition("(" + own.sql() + " OR " + test + ")", own.parameters()));
  }

  /** A whole number goes as one, since a decimal would keep an index from being used. */
  static Object narrowed(Object value) {
    try {
      return value instanceof BigDecimal number ? (Object) number.longValueExact() : value;
    } catch (ArithmeticException notWhole) {
      return value;
    }
  }
}
