package dev.tufa.planner.stage;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.SemanticFunction;
import dev.tufa.planner.semantic.SemanticJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/** The two tables whose texts a MATCHES compares, and the classical conditions between them. */
final class Sides {
  private final List<Side> sides;
  private final RexCall match;
  private boolean otherConditions;

  /** One table. Expressions know its columns from {@code start} on. */
  private record Side(RelNode rows, int start, List<RexNode> filters, List<RexNode> keys) {
    Side(RelNode rows, int start) {
      this(rows, start, new ArrayList<>(), new ArrayList<>());
    }

    boolean has(RexNode expression) {
      return ImmutableBitSet.range(start, start + rows.getRowType().getFieldCount())
          .contains(RelOptUtil.InputFinder.bits(expression));
    }

    /** Its text and its keys, on the rows that have a text and pass its filters. */
    RelNode withKeys(RexNode text) {
      RelBuilder builder =
          Plans.builder(rows.getCluster()).push(rows).filter(RexUtil.shift(filters, -start));
      builder.project(RexUtil.shift(Iterables.concat(List.of(text), keys), -start));
      return builder.filter(builder.isNotNull(builder.field(0))).build();
    }
  }

  private Sides(List<Side> sides, RexCall match, List<RexNode> conditions) {
    this.sides = sides;
    this.match = match;
    conditions.forEach(this::place);
  }

  /** Empty unless each text comes from one table, and nothing else varies. */
  static Optional<Sides> of(SemanticJoin node, RelNode input, Scope scope) {
    if (Expressions.isCorrelated(input)) {
      return Optional.empty();
    }
    List<RexNode> conditions = new ArrayList<>(RelOptUtil.conjunctions(node.classical()));
    Set<CorrelationId> variables =
        Expressions.freeVariables(node.copy(node.getTraitSet(), List.of(input)));
    if (variables.isEmpty() && input instanceof Join join) {
      conditions.addAll(RelOptUtil.conjunctions(join.getCondition()));
      return of(join.getLeft(), join.getRight(), node.match(), conditions);
    }
    return scope.outers().stream()
        .filter(
            outer ->
                variables.equals(Set.of(outer.variable()))
                    && !Expressions.isCorrelated(outer.rows()))
        .findFirst()
        .flatMap(
            outer -> {
              RexShuttle asJoin = outerRowAsLeftSide(outer.rows());
              return of(
                  outer.rows(),
                  input,
                  (RexCall) node.match().accept(asJoin),
                  asJoin.visitList(conditions));
            });
  }

  private static Optional<Sides> of(
      RelNode left, RelNode right, RexCall match, List<RexNode> conditions) {
    List<Side> sides =
        List.of(new Side(left, 0), new Side(right, left.getRowType().getFieldCount()));
    List<RexNode> texts = SemanticFunction.texts(match);
    return Stream.of(sides, Lists.reverse(sides))
        .filter(order -> order.get(0).has(texts.get(0)) && order.get(1).has(texts.get(1)))
        .findFirst()
        .map(order -> new Sides(order, match, conditions));
  }

  private static RexShuttle outerRowAsLeftSide(RelNode outer) {
    return new RexShuttle() {
      @Override
      public RexNode visitInputRef(RexInputRef column) {
        return new RexInputRef(
            outer.getRowType().getFieldCount() + column.getIndex(), column.getType());
      }

      @Override
      public RexNode visitFieldAccess(RexFieldAccess access) {
        return access.getReferenceExpr() instanceof RexCorrelVariable
            ? RexInputRef.of(access.getField().getIndex(), outer.getRowType())
            : super.visitFieldAccess(access);
      }
    };
  }

  /** Whether any condition is neither on one table nor an equality between the two. */
  boolean hasOtherConditions() {
    return otherConditions;
  }

  /** For each side, in the order of the texts, its text and the number of its block. */
  List<RelNode> inBlocks(Exchange exchange) {
    List<RelNode> keyed =
        IntStream.range(0, 2)
            .mapToObj(i -> sides.get(i).withKeys(match.getOperands().get(i)))
            .toList();
    int keys = sides.get(0).keys().size();
    RelBuilder builder = Plans.builder(keyed.get(0).getCluster());
    if (keys == 0) {
      return keyed.stream()
          .map(side -> builder.push(side).projectPlus(builder.literal(0)).build())
          .toList();
    }
    // The engine pairs up the keys, since only it knows that 1 equals 1.0.
    keyed.forEach(side -> builder.push(side).project(Util.skip(builder.fields())).distinct());
    builder.join(JoinRelType.INNER, equal(builder, keys, 0, 0));
    RelNode blocks = exchange.store(builder.sort(builder.fields()).build());
    return IntStream.range(0, 2)
        .mapToObj(
            i -> {
              builder.push(keyed.get(i)).push(blocks);
              builder.join(JoinRelType.INNER, equal(builder, keys, 1, i * keys));
              return builder.project(builder.field(0), Util.last(builder.fields())).build();
            })
        .toList();
  }

  private static List<RexNode> equal(RelBuilder builder, int count, int leftStart, int rightStart) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                builder.equals(
                    builder.field(2, 0, leftStart + i), builder.field(2, 1, rightStart + i)))
        .toList();
  }

  private void place(RexNode condition) {
    for (Side side : sides) {
      if (side.has(condition)) {
        side.filters().add(condition);
        return;
      }
    }
    if (condition.isA(SqlKind.EQUALS)) {
      List<RexNode> operands = ((RexCall) condition).getOperands();
      for (List<RexNode> order : List.of(operands, Lists.reverse(operands))) {
        if (sides.get(0).has(order.get(0)) && sides.get(1).has(order.get(1))) {
          sides.get(0).keys().add(order.get(0));
          sides.get(1).keys().add(order.get(1));
          return;
        }
      }
    }
    otherConditions = true;
  }
}
