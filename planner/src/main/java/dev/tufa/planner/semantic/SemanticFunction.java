package dev.tufa.planner.semantic;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Util;

/**
 * A call that needs a model. Its first operands are texts, which are NULL if blank. Then comes the
 * instruction, as a literal.
 */
public final class SemanticFunction extends SqlFunction {
  public static final SemanticFunction MEANS =
      new SemanticFunction("MEANS", 1, SqlTypeName.BOOLEAN);
  public static final SemanticFunction MATCHES =
      new SemanticFunction("MATCHES", 2, SqlTypeName.BOOLEAN);

  /** Its last operands are the labels, or one ARRAY of the query that gives them. */
  public static final SemanticFunction CLASSIFY =
      new SemanticFunction("CLASSIFY", 1, SqlTypeName.VARCHAR);

  /** Its last operand names a {@link ValueType}. It gives the value's text, to be cast. */
  public static final SemanticFunction INFER =
      new SemanticFunction("INFER", 1, SqlTypeName.VARCHAR);

  private final int texts;
  private final SqlTypeName type;

  private SemanticFunction(String name, int texts, SqlTypeName type) {
    super(
        name,
        SqlKind.OTHER_FUNCTION,
        ReturnTypes.explicit(type).andThen(SqlTypeTransforms.FORCE_NULLABLE),
        null,
        OperandTypes.VARIADIC,
        SqlFunctionCategory.USER_DEFINED_FUNCTION);
    this.texts = texts;
    this.type = type;
  }

  /** Whether an expression is a call to this function. */
  public boolean isCalledBy(RexNode expression) {
    return expression instanceof RexCall call && call.getOperator().equals(this);
  }

  /** A semantic call's texts. */
  public static List<RexNode> texts(RexCall call) {
    return call.getOperands().subList(0, ((SemanticFunction) call.getOperator()).texts);
  }

  public static String instruction(RexCall call) {
    return requireNonNull(RexLiteral.stringValue(call.getOperands().get(texts(call).size())));
  }

  /** The operands after a semantic call's instruction. */
  public static List<RexNode> details(RexCall call) {
    return Util.skip(call.getOperands(), texts(call).size() + 1);
  }

  /** Dynamic keeps Calcite from folding a call; nondeterministic would also stop its rules. */
  @Override
  public boolean isDynamicFunction() {
    return true;
  }

  @Override
  public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
    call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
    RelDataTypeFactory types = validator.getTypeFactory();
    return types.createTypeWithNullability(types.createSqlType(type), true);
  }
}
