package dev.tufa.planner.rewrite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.semantic.Expressions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;

/**
 * A proposal that the {@link Sandbox} has let through.
 *
 * @param expression over column 0 for x and column 1 for y; it may raise an error for some texts
 */
public record Formula(RexNode expression) {
  private static final Pattern INFALLIBLE =
      Pattern.compile(
          "AND|OR|NOT|[<>=]+|(NOT )?(IN|I?LIKE|BETWEEN)|lower|upper|[lr]?trim|contains|starts_with|ends_with|prefix|suffix");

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

  public boolean readsInput() {
    return Expressions.contains(expression, RexInputRef.class::isInstance);
  }

  /** Whether an expression holds a formula that {@link #orNull} made. A query cannot say TRY. */
  public static boolean isIn(RexNode expression) {
    return Expressions.contains(
        expression,
        part -> part instanceof RexCall call && call.getOperator().getName().equals("try"));
  }

  /** False only if no text can make it raise an error: it compares texts and does little else. */
  public boolean mayFail() {
    return !Expressions.parts(expression)
        .allMatch(
            part ->
                part instanceof RexCall call
                    ? INFALLIBLE.matcher(call.getOperator().getName()).matches()
                        && (call.isA(EnumSet.of(SqlKind.AND, SqlKind.OR, SqlKind.NOT))
                            ? call.getOperands().stream()
                                .allMatch(operand -> SqlTypeUtil.isBoolean(operand.getType()))
                            : call.getOperands().stream()
                                .allMatch(operand -> SqlTypeUtil.inCharFamily(operand.getType())))
                    : SqlTypeUtil.inCharFamily(part.getType()));
  }

  /** The texts that a condition names, if it only says that x is one of them. */
  public Optional<List<String>> wholeValues() {
    List<String> values = new ArrayList<>();
    for (RexNode part : RelOptUtil.disjunctions(expression)) {
      if (!(part instanceof RexCall call)) {
        return Optional.empty();
      }
      List<RexNode> operands = call.getOperands().stream().map(RexUtil::removeCast).toList();
      if (call.isA(SqlKind.EQUALS) && operands.get(0) instanceof RexLiteral) {
        operands = Lists.reverse(operands);
      }
      if (!call.getOperator().getName().matches("=|IN")
          || !(operands.get(0) instanceof RexInputRef)
          || !Util.skip(operands).stream()
              .allMatch(
                  value ->
                      value instanceof RexLiteral literal
                          && literal.getTypeName() == SqlTypeName.CHAR
                          && !literal.isNull())) {
        return Optional.empty();
      }
      Util.skip(operands)
          .forEach(value -> values.add(requireNonNull(RexLiteral.stringValue(value))));
    }
    return Optional.of(values);
  }
}
