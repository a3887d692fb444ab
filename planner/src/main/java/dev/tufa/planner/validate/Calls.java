package dev.tufa.planner.validate;

import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.EngineFunction.Form;
import java.util.List;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Makes calls to the engine's functions, all at one place in the statement. */
record Calls(SqlParserPos position) {
  SqlNode make(Form form, String word, List<SqlNode> operands) {
    return new EngineFunction(form, word).createCall(position, operands);
  }

  SqlNode call(String name, SqlNode... operands) {
    return make(Form.CALL, name, List.of(operands));
  }

  SqlNode infix(SqlNode left, String word, SqlNode right) {
    return make(Form.INFIX, word, List.of(left, right));
  }

  SqlNode cast(SqlNode value, String type) {
    return make(Form.CAST, type, List.of(value));
  }

  SqlNode not(SqlNode condition) {
    return SqlStdOperatorTable.NOT.createCall(position, condition);
  }

  SqlNode string(String text) {
    return SqlLiteral.createCharString(text, position);
  }

  /** The name that the grammar read for a type. */
  static String typeName(SqlNode type) {
    return ((SqlDataTypeSpec) type).getTypeName().getSimple();
  }

  SqlNode selectAll(SqlNode from) {
    return new SqlSelect(
        position,
        null,
        SqlNodeList.of(SqlIdentifier.star(position)),
        from,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }
}
