package dev.tufa.planner.validate;

import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Notes the type that each parameter's place suggests. Its value may still be of any other. */
final class ParameterTypes {
  private static final String UNKNOWN = "ANY";

  /** By their places, as a parameter is a plain NULL by the time that the validator meets it. */
  private final Map<SqlParserPos, Integer> indexes = new HashMap<>();

  private final Map<Integer, String> names = new HashMap<>();

  void met(SqlDynamicParam parameter) {
    indexes.put(parameter.getParserPosition(), parameter.getIndex());
  }

  void note(SqlDynamicParam parameter, String type) {
    names.put(parameter.getIndex(), type);
  }

  /** A parameter takes the type that it is cast to, or that of what it is compared with. */
  void infer(SqlCall call, Function<SqlNode, RelDataType> typeOf) {
    for (SqlNode operand : call.getOperandList()) {
      if (SqlUtil.isNullLiteral(operand, false)
          && indexes.containsKey(operand.getParserPosition())) {
        peers(call)
            .filter(peer -> !SqlUtil.isNullLiteral(peer, false))
            .flatMap(peer -> Types.nameOf(typeOf.apply(peer)).stream())
            .findFirst()
            .ifPresent(type -> names.put(indexes.get(operand.getParserPosition()), type));
      }
    }
  }

  private static Stream<SqlNode> peers(SqlCall call) {
    if (call.getOperator() instanceof EngineFunction function) {
      return switch (function.form()) {
        case CAST, TRY_CAST -> Stream.of(call);
        case IN, BETWEEN -> call.getOperandList().stream();
        default ->
            function.word().endsWith("LIKE") ? call.getOperandList().stream() : Stream.empty();
      };
    }
    return call.isA(SqlKind.BINARY_COMPARISON) ? call.getOperandList().stream() : Stream.empty();
  }

  List<String> names(int count) {
    return IntStream.range(0, count).mapToObj(i -> names.getOrDefault(i, UNKNOWN)).toList();
  }
}
