package dev.tufa.planner.semantic;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Takes the semantic calls out of one node's expressions, and appends them to its input as columns.
 *
 * <p>Each call gets a <em>guard</em>, which is true of the rows on which its answer can matter. On
 * other rows its text is NULL, so nothing is asked. A guard is made of columns only, so that no
 * expression is evaluated twice, nor on a row where CASE would have skipped it.
 */
final class Columns {
  private final RexBuilder rex;
  private final Set<CorrelationId> variables;
  private final Map<List<RexNode>, RexNode> lifted = new HashMap<>();
  private RelNode plan;

  /** Subqueries in the expressions know the input's rows by these variables. */
  Columns(RelNode input, Set<CorrelationId> variables) {
    this.rex = input.getCluster().getRexBuilder();
    this.variables = variables;
    this.plan = input;
  }

  /** The input with the columns appended so far. */
  RelNode plan() {
    return plan;
  }

  /** The same value, from columns. */
  RexNode value(RexNode expression) {
    return value(expression, rex.makeLiteral(true));
  }

  /** A column for a filter's whole condition, in which one cascade decides the chosen calls. */
  RexNode condition(RexNode condition, Predicate<RexNode> inCascade) {
    RexNode tree = tree(condition, rex.makeLiteral(true), inCascade);
    return append(new SemanticColumn(plan, tree, SemanticColumn.Use.CONDITION));
  }

  /** Whether one of the chosen calls can be reached through AND, OR and NOT alone. */
  static boolean reaches(RexNode condition, Predicate<RexNode> chosen) {
    return chosen.test(condition)
        || (isLogic(condition)
            && ((RexCall) condition)
                .getOperands().stream().anyMatch(part -> reaches(part, chosen)));
  }

  void join(RexNode classical, RexCall match) {
    plan = new SemanticJoin(plan, classical, match);
  }

  void filter(RexNode condition) {
    plan =
        LogicalFilter.create(plan, condition, ImmutableSet.copyOf(variablesOf(List.of(condition))));
  }

  RelNode project(List<RexNode> expressions, @Nullable List<String> names) {
    return LogicalProject.create(plan, List.of(), expressions, names, variablesOf(expressions));
  }

  private RexNode tree(RexNode condition, RexNode guard, Predicate<RexNode> inCascade) {
    if (!reaches(condition, inCascade)) {
      return pin(value(condition, guard), guard);
    }
    RexCall call = (RexCall) condition;
    if (inCascade.test(call)) {
      return withTextsPinned(call, guard);
    }
    // The parts outside the cascade come first, and may settle a row before it gets there.
    List<RexNode> parts = new ArrayList<>();
    RexNode open = guard;
    for (RexNode part : cheapFirst(call, operand -> reaches(operand, inCascade))) {
      parts.add(tree(part, open, inCascade));
      if (!reaches(part, inCascade)) {
        open = and(open, undecided(call, Util.last(parts)));
      }
    }
    return call.clone(call.getType(), parts);
  }

  private RexNode value(RexNode expression, RexNode guard) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            if (!Expressions.isSemantic(call)) {
              return call;
            } else if (Expressions.isSemanticCall(call)) {
              return lift(call, Expressions.seesOtherRows(call) ? rex.makeLiteral(true) : guard);
            } else if (call.isA(SqlKind.CASE)) {
              return branches(call, guard);
            } else if (call.isA(SqlKind.AND) || call.isA(SqlKind.OR)) {
              return shortCircuit(call, cheapFirst(call, operand -> false), guard);
            } else if (call.getOperator().getName().matches("coalesce|ifnull")) {
              return shortCircuit(call, call.getOperands(), guard);
            }
            return super.visitCall(call);
          }

          /** A window reads other rows, so this row's guard does not hold inside it. */
          @Override
          public RexNode visitOver(RexOver over) {
            return guard.isAlwaysTrue() ? super.visitOver(over) : value(over);
          }
        });
  }

  private RexNode lift(RexCall call, RexNode guard) {
    RexNode column = lifted.get(List.of(call, rex.makeLiteral(true)));
    if (column == null) {
      column = lifted.get(List.of(call, guard));
    }
    if (column == null) {
      RexCall onColumns = withTextsPinned(call, guard);
      column = append(new SemanticColumn(plan, onColumns, SemanticColumn.Use.VALUE));
      lifted.put(List.of(call, guard), column);
    }
    return column;
  }

  private RexCall withTextsPinned(RexCall call, RexNode guard) {
    List<RexNode> operands = new ArrayList<>(call.getOperands());
    for (int i = 0; i < SemanticFunction.texts(call).size(); i++) {
      operands.set(i, pin(value(operands.get(i), guard), guard));
    }
    return call.clone(call.getType(), operands);
  }

  /** AND, OR or COALESCE: an operand matters only while those before it leave the result open. */
  private RexNode shortCircuit(RexCall call, List<RexNode> operands, RexNode guard) {
    List<RexNode> parts = new ArrayList<>();
    RexNode open = guard;
    for (int i = 0; i < operands.size(); i++) {
      RexNode part = value(operands.get(i), open);
      if (anySemantic(Util.skip(operands, i + 1)) && !RexUtil.isLiteral(part, true)) {
        part = pin(part, open);
        open = and(open, undecided(call, part));
      }
      parts.add(part);
    }
    return call.clone(call.getType(), parts);
  }

  /** CASE, whose operands are WHEN and THEN in turn, and last ELSE. */
  private RexNode branches(RexCall call, RexNode guard) {
    List<RexNode> operands = call.getOperands();
    List<RexNode> parts = new ArrayList<>();
    RexNode open = guard;
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      RexNode when = value(operands.get(i), open);
      if (anySemantic(Util.skip(operands, i + 1))) {
        when = pin(when, open);
      }
      parts.add(when);
      parts.add(value(operands.get(i + 1), and(open, when)));
      open = and(open, rex.makeCall(SqlStdOperatorTable.IS_NOT_TRUE, when));
    }
    parts.add(value(Util.last(operands), open));
    return call.clone(call.getType(), parts);
  }

  private RexNode undecided(RexCall call, RexNode operand) {
    SqlOperator test =
        switch (call.getKind()) {
          case AND -> SqlStdOperatorTable.IS_NOT_FALSE;
          case OR -> SqlStdOperatorTable.IS_NOT_TRUE;
          default -> SqlStdOperatorTable.IS_NULL;
        };
    return rex.makeCall(test, operand);
  }

  /** A column that holds the expression's value where the guard is true, and NULL elsewhere. */
  private RexNode pin(RexNode expression, RexNode guard) {
    if (expression instanceof RexInputRef && guard.isAlwaysTrue()) {
      return expression;
    }
    RexNode column = lifted.get(List.of(expression, guard));
    if (column == null) {
      RelDataType type = rex.getTypeFactory().createTypeWithNullability(expression.getType(), true);
      List<RexNode> expressions = new ArrayList<>(rex.identityProjects(plan.getRowType()));
      expressions.add(
          guard.isAlwaysTrue()
              ? expression
              : rex.makeCall(
                  type,
                  SqlStdOperatorTable.CASE,
                  List.of(guard, expression, rex.makeNullLiteral(type))));
      column = append(project(expressions, null));
      if (RexUtil.isDeterministic(expression)) {
        lifted.put(List.of(expression, guard), column);
      }
    }
    return column;
  }

  private RexNode append(RelNode wider) {
    plan = wider;
    return rex.makeInputRef(plan, plan.getRowType().getFieldCount() - 1);
  }

  private RexNode and(RexNode first, RexNode second) {
    return RexUtil.composeConjunction(rex, List.of(first, second));
  }

  private Set<CorrelationId> variablesOf(List<RexNode> expressions) {
    return RexUtil.SubQueryFinder.find(expressions) == null ? Set.of() : variables;
  }

  /** Classical operands, then semantic ones, then those that are to come last. */
  private static List<RexNode> cheapFirst(RexCall call, Predicate<RexNode> last) {
    return call.getOperands().stream()
        .sorted(Comparator.comparing(last::test).thenComparing(Expressions::isSemantic))
        .toList();
  }

  private static boolean anySemantic(List<RexNode> expressions) {
    return expressions.stream().anyMatch(Expressions::isSemantic);
  }

  static boolean isLogic(RexNode condition) {
    return condition.isA(EnumSet.of(SqlKind.AND, SqlKind.OR, SqlKind.NOT));
  }
}
