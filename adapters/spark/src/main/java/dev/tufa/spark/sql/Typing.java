package dev.tufa.spark.sql;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.TufaException;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.EngineFunction.Form;
import dev.tufa.planner.engine.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeName;

/** Asks DuckDB for the types of calls and the values of constants, so that both are its own. */
final class Typing {
  private final Types types = new Types();
  private final RexBuilder rex = new RexBuilder(types);
  private final DuckDbEngine duckDb;

  Typing(DuckDbEngine duckDb) {
    this.duckDb = duckDb;
  }

  Type typeOf(SqlOperator operator, List<Value> operands) {
    List<RexNode> nodes = new ArrayList<>();
    for (Value operand : operands) {
      RelDataType type =
          operand.type().equals(Type.NULL)
              ? types.createSqlType(SqlTypeName.NULL)
              : types.named(operand.type().name());
      nodes.add(operand.constant().orElseGet(() -> rex.makeInputRef(type, nodes.size())));
    }
    return new Type(duckDb.typeOf(call(operator, nodes)));
  }

  /** The type that values take on together, as in a CASE. */
  Type common(List<Value> values) {
    List<Value> typed = values.stream().filter(value -> !value.type().equals(Type.NULL)).toList();
    if (typed.stream().map(Value::type).distinct().count() > 1) {
      return typeOf(new EngineFunction(Form.CALL, "coalesce"), typed);
    }
    return typed.isEmpty() ? Type.NULL : typed.get(0).type();
  }

  Value literal(RexLiteral literal) {
    if (literal.isNull()) {
      return new Value("NULL", Type.NULL, Optional.of(literal), Optional.empty());
    } else if (literal.getTypeName() == SqlTypeName.CHAR) {
      return constant(literal, Type.VARCHAR, requireNonNull(literal.getValueAs(String.class)));
    } else if (literal.getTypeName() == SqlTypeName.BOOLEAN) {
      return constant(literal, Type.BOOLEAN, String.valueOf(literal.isAlwaysTrue()));
    } else if (literal.getTypeName() == SqlTypeName.DECIMAL) {
      String number = requireNonNull(literal.getValueAs(BigDecimal.class)).toPlainString();
      if (number.matches("-?\\d{1,9}")) {
        return constant(literal, Type.INTEGER, number);
      }
    }
    Value value =
        fold(call(new EngineFunction(Form.CALL, "coalesce"), List.of(literal))).orElseThrow();
    return new Value(value.sql(), value.type(), Optional.of(literal), value.text());
  }

  /** The value of a call on constants, unless it is nested. */
  Optional<Value> fold(RexCall call) {
    var type = new Type(duckDb.typeOf(call));
    if (type.isNested()) {
      return Optional.empty();
    }
    boolean blob = type.is("BLOB");
    Optional<String> text;
    try {
      text = duckDb.textOf(blob ? call(new EngineFunction(Form.CALL, "hex"), List.of(call)) : call);
    } catch (TufaException e) {
      // No row may ever get to it.
      String failure =
          "CAST(" + Literals.failure(String.valueOf(e.getMessage())) + " AS " + type.spark() + ")";
      return Optional.of(new Value(failure, type, Optional.of(call), Optional.empty()));
    }
    if (text.isEmpty()
        && duckDb
            .textOf(call(new EngineFunction(Form.CALL, "typeof"), List.of(call)))
            .equals(Optional.of("\"NULL\""))) {
      return Optional.of(new Value("NULL", Type.NULL, Optional.of(call), text));
    }
    String sql =
        text.map(value -> blob ? "X'" + value + "'" : Literals.of(type, value))
            .orElseGet(() -> Literals.nullOf(type));
    return Optional.of(new Value(sql, type, Optional.of(call), text));
  }

  RexCall call(SqlOperator operator, List<RexNode> operands) {
    return (RexCall) rex.makeCall(types.createSqlType(SqlTypeName.ANY), operator, operands);
  }

  private static Value constant(RexNode node, Type type, String text) {
    return new Value(Literals.of(type, text), type, Optional.of(node), Optional.of(text));
  }
}
