package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.tufa.core.Names;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.EngineFunction.Form;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;

/** DuckDB's casts, both those that a query writes and those that DuckDB would add. */
record Casts(Typing typing) {
  Value to(Type type, Value value) {
    return cast(value, type, false);
  }

  List<Value> to(Type type, List<Value> values) {
    return values.stream().map(value -> to(type, value)).toList();
  }

  List<Value> alike(List<Value> values) {
    return to(typing.common(values), values);
  }

  /** A lenient cast gives NULL for a value that does not fit. */
  Value cast(Value value, Type type, boolean lenient) {
    if (value.type().equals(type)) {
      return value;
    } else if (value.type().equals(Type.NULL)) {
      return new Value(Literals.nullOf(type), type);
    } else if (value.constant().isPresent()) {
      RexCall cast =
          typing.call(
              new EngineFunction(lenient ? Form.TRY_CAST : Form.CAST, type.name()),
              List.of(value.constant().get()));
      Optional<Value> folded = typing.fold(cast);
      if (folded.isPresent()) {
        return folded.get();
      } else if (value.type().isText()) {
        RexCall json = typing.call(new EngineFunction(Form.CALL, "to_json"), List.of(cast));
        return new Value(fromJson(typing.fold(json).orElseThrow(), type), type);
      }
    }
    return new Value(
        spelling(value, type, lenient)
            .orElseThrow(
                () -> SparkSql.refusal("A cast from %s to %s".formatted(value.type(), type))),
        type);
  }

  private Optional<String> spelling(Value value, Type to, boolean lenient) {
    Type from = value.type();
    if (to.equals(Type.VARCHAR)) {
      return Optional.of(ToText.of(value).sql());
    } else if (from.equals(Type.VARCHAR)) {
      return FromText.of(value, to, lenient);
    } else if (to.isNested()) {
      return lenient ? Optional.empty() : nested(value, to);
    } else if (from.isMoment() && to.isMoment()) {
      return Optional.of(
          to.equals(Type.INSTANT) ? Moments.instant(value).sql() : plain(value.sql(), to, false));
    } else if (from.equals(Type.TIMESTAMP) && to.is("TIME")) {
      return Optional.of("substring_index(CAST(" + value.sql() + " AS STRING), ' ', -1)");
    } else if ((from.isNumber() || from.equals(Type.BOOLEAN))
        && (to.isNumber() || to.equals(Type.BOOLEAN))
        && !to.isUnsigned()) {
      return Optional.of(number(value, to, lenient));
    }
    return Optional.empty();
  }

  private static String number(Value value, Type to, boolean lenient) {
    if (value.type().isFloating() && to.isExact()) {
      // DuckDB rounds the scaled binary value, where Spark would round its decimal digits.
      String whole =
          to.isWhole() ? "rint(#1)" : "round(CAST(#1 AS DOUBLE) * 1e%dD)".formatted(to.scale());
      String unscaled = plain(whole, Type.BIGINT, lenient);
      if (to.is("HUGEINT|DECIMAL\\((19|[23]\\d),.*")) {
        unscaled =
            "CASE WHEN abs(%s) BETWEEN 9e18D AND 1e38D THEN %s ELSE %s END"
                .formatted(
                    whole, Literals.refusal("A cast of so large a DOUBLE to " + to), unscaled);
      }
      return Template.fill(
          plain(unscaled + (to.isWhole() ? "" : " * 1e-" + to.scale() + "BD"), to, lenient), value);
    } else if (value.type().equals(Type.DOUBLE) && to.equals(Type.FLOAT)) {
      return Template.fill(
          "CASE WHEN abs(CAST(#1 AS FLOAT)) = double('inf') AND abs(#1) < double('inf') THEN %s ELSE CAST(#1 AS FLOAT) END"
              .formatted(lenient ? "NULL" : Literals.failure("A value is too large for FLOAT.")),
          value);
    }
    boolean rounds = value.type().isDecimal() && to.isWhole();
    return plain(rounds ? "round(" + value.sql() + ")" : value.sql(), to, lenient);
  }

  static String plain(String sql, Type to, boolean lenient) {
    return (lenient ? "TRY_CAST(" : "CAST(") + sql + " AS " + to.spark() + ")";
  }

  private Optional<String> nested(Value value, Type to) {
    Type from = value.type();
    if (from.equals(Type.JSON) && !to.isMap()) {
      return Optional.of(fromJson(value, to));
    } else if (from.isList() && to.isList()) {
      return Optional.of(value.each(element -> to(to.element(), element).sql()));
    } else if (from.isStruct()
        && to.isStruct()
        && from.fields().keySet().equals(to.fields().keySet())) {
      List<Value> fields = to.fields().keySet().stream().map(value::field).toList();
      return Optional.of(value.unlessNull(struct(fields, to).sql()));
    }
    return Optional.empty();
  }

  /** A struct of these values, by position. */
  Value struct(List<Value> values, Type type) {
    return new Value(
        Streams.zip(
                type.fields().entrySet().stream(),
                values.stream(),
                (field, value) ->
                    Literals.string(field.getKey()) + ", " + to(field.getValue(), value).sql())
            .collect(joining(", ", "named_struct(", ")")),
        type);
  }

  /** The leaves are read as texts, since Spark's own reading of them is not DuckDB's. */
  private String fromJson(Value json, Type to) {
    Type texts = withTextLeaves(to);
    String read =
        "from_json(nullif(#1, 'null'), %s, map('mode', 'FAILFAST'))"
            .formatted(Literals.string(texts.spark()));
    return to(to, json.in(read, texts)).sql();
  }

  private static Type withTextLeaves(Type type) {
    if (type.isStruct()) {
      return new Type(
          type.fields().entrySet().stream()
              .map(field -> Names.quoted(field.getKey()) + " " + withTextLeaves(field.getValue()))
              .collect(joining(", ", "STRUCT(", ")")));
    } else if (type.equals(Type.JSON)) {
      throw SparkSql.refusal("A cast to a type that holds JSON");
    }
    return type.isList() ? withTextLeaves(type.element()).list() : Type.VARCHAR;
  }
}
