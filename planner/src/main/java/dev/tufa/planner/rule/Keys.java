package dev.tufa.planner.rule;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.tufa.planner.engine.Types;
import dev.tufa.planner.estimate.Origin;
import dev.tufa.planner.semantic.Expressions;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;

/** The two classical expressions of an equality between two tables. */
record Keys(RexNode first, RexNode second) {
  /** Empty unless the conjunct is an equality with one operand that passes each test. */
  static Optional<Keys> of(RexNode conjunct, Predicate<RexNode> first, Predicate<RexNode> second) {
    if (!conjunct.isA(SqlKind.EQUALS)
        || !Expressions.isMovable(conjunct)
        || Expressions.needsModel(conjunct)) {
      return Optional.empty();
    }
    List<RexNode> operands = ((RexCall) conjunct).getOperands();
    return Stream.of(operands, Lists.reverse(operands))
        .filter(order -> first.test(order.get(0)) && second.test(order.get(1)))
        .map(order -> new Keys(order.get(0), order.get(1)))
        .filter(Keys::compareAsTheyAre)
        .findFirst();
  }

  /** A classical condition that holds at least where the key equals a value of the other rows. */
  static Optional<RexNode> among(RexNode key, RelNode rows, RexNode value) {
    return Origin.of(rows, List.of(value))
        .filter(Origin::isClassical)
        // A filter that was skipped may be what keeps an expression from failing.
        .filter(origin -> origin.cuts().isEmpty() || origin.values().get(0) instanceof RexInputRef)
        .map(Origin::projected)
        .filter(keys -> !mayDiffer(keys) && !Expressions.isCorrelated(keys))
        .map(keys -> RexSubQuery.in(keys, ImmutableList.of(key)));
  }

  /** A node's input, less the rows that the node's own classical conjuncts drop. */
  static RelNode rowsThatMatter(SingleRel node, RelBuilder builder) {
    builder.push(node.getInput());
    if (node instanceof Filter filter) {
      builder.filter(
          RelOptUtil.conjunctions(filter.getCondition()).stream()
              .filter(
                  conjunct -> Expressions.isMovable(conjunct) && !Expressions.needsModel(conjunct))
              .toList());
    }
    return builder.build();
  }

  /** Whether two runs of a plan may give other rows: by chance, or by the order of their input. */
  static boolean mayDiffer(RelNode plan) {
    return Expressions.mayVary(plan)
        || Expressions.nodes(plan)
            .anyMatch(
                node ->
                    Expressions.of(node).stream().anyMatch(RexOver::containsOver)
                        || (node instanceof Aggregate groups
                            && !groups.getAggCallList().stream()
                                .allMatch(
                                    call ->
                                        call.getAggregation()
                                            .getName()
                                            .matches("(?i)count|min|max"))));
  }

  /** With other types the engine converts one side, and its rules for that differ from IN's. */
  boolean compareAsTheyAre() {
    return (SqlTypeUtil.isExactNumeric(first.getType())
            && SqlTypeUtil.isExactNumeric(second.getType()))
        || (!first.getType().isStruct()
            && Types.nameOf(first.getType()).isPresent()
            && Types.nameOf(first.getType()).equals(Types.nameOf(second.getType())));
  }
}
