package dev.tufa.planner.validate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.EngineOperator;
import dev.tufa.planner.engine.Types;
import dev.tufa.planner.parse.Conformance;
import dev.tufa.planner.parse.SqlText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlInOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, leaving functions' types and all coercion to the engine. */
final class Validator extends SqlValidatorImpl implements EngineOperator.Typing {
  private static final SqlValidator.Config CONFIG =
      SqlValidator.Config.DEFAULT
          .withConformance(Conformance.INSTANCE)
          .withIdentifierExpansion(true)
          .withDefaultNullCollation(NullCollation.LAST)
          .withTypeCoercionFactory(NoCoercion::new);

  private final SqlText text;
  private final Engine engine;
  private final Types types;
  private final RexBuilder rex;
  private final Parameters parameters;

  Validator(
      SqlText text,
      Engine engine,
      SqlValidatorCatalogReader catalog,
      Types types,
      Parameters parameters) {
    super(SqlStdOperatorTable.instance(), catalog, types, CONFIG);
    this.text = text;
    this.engine = engine;
    this.types = types;
    this.rex = new RexBuilder(types);
    this.parameters = parameters;
  }

  @Override
  public RelDataType deriveEngineType(SqlCall call, SqlValidatorScope scope) {
    SqlValidatorScope operandScope = scope.getOperandScope(call);
    call.getOperandList().forEach(operand -> deriveType(operandScope, operand));
    RelDataType type;
    try {
      type = types.named(engine.typeOf(probe(call, operandScope)));
    } catch (TufaException e) {
      throw text.error(e.code(), e.getMessage(), call.getParserPosition());
    }
    ((SqlBasicCall) call).setOperator(((EngineOperator) call.getOperator()).withType(type));
    parameters
        .types()
        .ifPresent(
            found ->
                found.infer(
                    call, node -> node.equals(call) ? type : deriveType(operandScope, node)));
    return type;
  }

  /** Whether two values can be compared is for the engine to say. */
  @Override
  public RelDataType deriveType(SqlValidatorScope scope, SqlNode node) {
    if (node instanceof SqlCall call
        && (call.isA(SqlKind.BINARY_COMPARISON)
            || (call.getOperator() instanceof SqlInOperator
                && call.operand(1).isA(SqlKind.QUERY)))) {
      call.getOperandList().forEach(operand -> deriveType(scope, operand));
      setValidatedNodeType(call, types.named("BOOLEAN"));
      parameters
          .types()
          .ifPresent(found -> found.infer(call, operand -> deriveType(scope, operand)));
    }
    return super.deriveType(scope, node);
  }

  @Override
  protected void validateOrderList(SqlSelect select) {
    SqlNodeList keys = select.getOrderList();
    if (keys != null) {
      var columnsFirst = new ColumnsFirst(requireNonNull(getRawSelectScope(select)));
      select.setOrderBy(
          new SqlNodeList(Lists.transform(keys, columnsFirst::sortKey), keys.getParserPosition()));
    }
    super.validateOrderList(select);
  }

  @Override
  protected void validateQualifyClause(SqlSelect select) {
    SqlNode condition = select.getQualify();
    if (condition != null) {
      select.setQualify(
          condition.accept(new ColumnsFirst(requireNonNull(getRawSelectScope(select)))));
    }
    super.validateQualifyClause(select);
  }

  /** No bare name is a function, so that {@code user} and {@code pi} can be columns. */
  @Override
  public @Nullable SqlCall makeNullaryCall(SqlIdentifier name) {
    return null;
  }

  /**
   * The call with its constants kept, since a type may depend on them, and only the types of the
   * rest.
   */
  private RexCall probe(SqlCall call, SqlValidatorScope scope) {
    List<RexNode> operands = new ArrayList<>();
    for (SqlNode operand : call.getOperandList()) {
      if (operand instanceof SqlCharStringLiteral string) {
        operands.add(rex.makeLiteral(string.getValueAs(String.class)));
      } else if (operand instanceof SqlNumericLiteral number && number.isExact()) {
        operands.add(rex.makeExactLiteral(number.getValueAs(BigDecimal.class)));
      } else if (operand.getKind() == SqlKind.ROW
          && call.getOperator() instanceof EngineFunction function
          && (function.form() == EngineFunction.Form.CAST
              || function.form() == EngineFunction.Form.TRY_CAST)) {
        operands.add(unnamed(operand, scope));
      } else if (operand instanceof SqlCall inner && isConstant(inner)) {
        operands.add(probe(inner, scope));
      } else {
        operands.add(rex.makeInputRef(deriveType(scope, operand), operands.size()));
      }
    }
    return (RexCall)
        rex.makeCall(types.createSqlType(SqlTypeName.ANY), call.getOperator(), operands);
  }

  /** A ROW is cast by position, where a value of Calcite's type for it would be cast by name. */
  private RexNode unnamed(SqlNode node, SqlValidatorScope scope) {
    return node instanceof SqlCall row && row.getKind() == SqlKind.ROW
        ? rex.makeCall(
            types.createSqlType(SqlTypeName.ANY),
            row.getOperator(),
            row.getOperandList().stream().map(field -> unnamed(field, scope)).toList())
        : rex.makeNullLiteral(deriveType(scope, node));
  }

  /** Such as a list of literals. Deeper constants would be bound again at each level above them. */
  private static boolean isConstant(SqlCall call) {
    return call.getOperator() instanceof EngineFunction
        && call.getOperandList().stream()
            .allMatch(
                operand ->
                    operand instanceof SqlCharStringLiteral
                        || (operand instanceof SqlNumericLiteral number && number.isExact()));
  }

  /** Adds no cast. */
  private static final class NoCoercion extends TypeCoercionImpl {
    NoCoercion(RelDataTypeFactory types, SqlValidator validator) {
      super(types, validator);
    }

    @Override
    protected boolean needToCast(
        SqlValidatorScope scope, SqlNode node, RelDataType type, SqlTypeMappingRule rule) {
      return false;
    }
  }
}
