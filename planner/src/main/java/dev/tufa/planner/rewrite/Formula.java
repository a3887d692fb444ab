package dev.tufa.planner.rewrite;

import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.semantic.Expressions;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A proposal that the {@link Sandbox} has let through.
 *
 * @param expression over column 0 for x and column 1 for y; it may raise an error for some texts
 */
public record Formula(RexNode expression) {
  /** The expression over these texts. */
  public RexNode over(RexNode... texts) {
    return Expressions.substitute(List.of(expression), List.of(texts)).get(0);
  }

  /** The same, but NULL where it would raise an error, and where an input that it reads is NULL. */
  public Formula orNull(RexBuilder builder) {
    RelDataType type =
        builder.getTypeFactory().createTypeWithNullability(expression.getType(), true);
    RexNode given =
        RexUtil.composeConjunction(
            builder,
            Expressions.parts(expression)
                .filter(RexInputRef.class::isInstance)
                .distinct()
                .map(input -> builder.makeCall(SqlStdOperatorTable.IS_NOT_NULL, input))
                .toList());
    RexNode attempt =
        builder.makeCall(
            type, new EngineFunction(EngineFunction.Form.CALL, "try"), List.of(expression));
    // Without the CASE, the engine would move a part that occurs twice out of the TRY.
    return new Formula(
        builder.makeCall(
            type,
            SqlStdOperatorTable.CASE,
            List.of(given, attempt, builder.makeNullLiteral(type))));
  }

  public boolean isCondition() {
    return expression.getType().getSqlTypeName() == SqlTypeName.BOOLEAN;
  }
}
