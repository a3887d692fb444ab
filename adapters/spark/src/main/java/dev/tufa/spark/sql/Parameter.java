package dev.tufa.spark.sql;

import java.util.function.Predicate;

/** What a spelling takes in one place, and the type that it gets it in. */
enum Parameter {
  ANY(type -> true),
  /** Any value, cast to the type of the result. */
  RESULT(type -> true),
  /** Any value, cast to text. */
  SHOWN(type -> true),
  TEXT(Type::isText),
  /** Any value, cast to BOOLEAN. */
  TRUTH(type -> true),
  /** As a BIGINT. */
  WHOLE(Type::isWhole),
  EXACT(Type::isExact),
  NUMBER(Type::isNumber),
  /** Any number, as a DOUBLE. */
  DOUBLE(Type::isNumber),
  DATE(Type.DATE::equals),
  INSTANT(Type.INSTANT::equals),
  /** A date or either timestamp, as a TIMESTAMP. */
  LOCAL(Type::isMoment),
  INTERVAL(Type.INTERVAL::equals),
  LIST(Type::isList),
  /** Of any type that is not nested, and that Spark compares as DuckDB does. */
  PLAIN(Ordering::isPlain);

  @SuppressWarnings("ImmutableEnumChecker") // Each is a function without state.
  private final Predicate<Type> takes;

  Parameter(Predicate<Type> takes) {
    this.takes = takes;
  }

  boolean takes(Type type) {
    return takes.test(type) || (type.equals(Type.NULL) && this != LIST);
  }

  Value coerce(Value value, Call call) {
    Type type =
        switch (this) {
          case RESULT -> call.type();
          case SHOWN, TEXT -> Type.VARCHAR;
          case TRUTH -> Type.BOOLEAN;
          case WHOLE -> Type.BIGINT;
          case DOUBLE -> Type.DOUBLE;
          case DATE -> Type.DATE;
          case INSTANT -> Type.INSTANT;
          case LOCAL -> Type.TIMESTAMP;
          case INTERVAL -> Type.INTERVAL;
          case EXACT, NUMBER -> value.type().equals(Type.NULL) ? Type.INTEGER : value.type();
          case ANY, LIST, PLAIN -> value.type();
        };
    return call.casts().to(type, value);
  }
}
