package dev.tufa.planner.semantic;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import dev.tufa.operators.JoinInput;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** Moves a join's semantic condition into a filter, where it can be lifted like any other. */
public final class Joins {
  private Joins() {}

  /**
   * An inner join becomes a filter over a classical join. An outer join finds its pairs in that
   * same way, as pairs of row numbers, and then joins both inputs back to them.
   */
  public static RelNode withConditionInFilter(Join join) {
    RelBuilder builder = Plans.builder(join.getCluster());
    if (join.getJoinType() == JoinRelType.INNER) {
      return matches(
          join, builder.push(join.getLeft()).push(join.getRight()).join(JoinRelType.INNER).build());
    }
    RelNode left = new Materialize(join.getLeft());
    RelNode right = new Materialize(join.getRight());
    int leftWidth = join.getLeft().getRowType().getFieldCount();
    int width = join.getRowType().getFieldCount();

    RelNode pairs =
        pairsOfNumbers(
            withKeptSideNoted(join),
            builder.push(left).push(right).join(JoinRelType.INNER).build());

    builder.push(left).push(pairs);
    builder.join(
        join.getJoinType().generatesNullsOnRight() ? JoinRelType.LEFT : JoinRelType.INNER,
        builder.equals(builder.field(2, 0, leftWidth), builder.field(2, 1, 0)));
    builder
        .push(right)
        .join(
            join.getJoinType(),
            builder.equals(
                builder.field(2, 0, leftWidth + 2), builder.field(2, 1, width - leftWidth)));
    List<RexNode> columns = new ArrayList<>(builder.fields().subList(0, leftWidth));
    columns.addAll(builder.fields().subList(leftWidth + 3, width + 3));
    return builder.project(columns).build();
  }

  /** The side of a MATCHES whose rows an outer join or a subquery reports as matched or not. */
  public static JoinInput.Kept kept(RexCall match) {
    List<RexNode> noted = SemanticFunction.details(match);
    return noted.isEmpty()
        ? sideOf(match, Expressions::readsOuterRow)
        : JoinInput.Kept.valueOf(requireNonNull(RexLiteral.stringValue(noted.get(0))));
  }

  /** The note goes in the call, since rules are free to turn the inner join around. */
  private static Join withKeptSideNoted(Join join) {
    int width = join.getLeft().getRowType().getFieldCount();
    ImmutableBitSet kept =
        join.getJoinType().generatesNullsOnRight()
            ? ImmutableBitSet.range(width)
            : ImmutableBitSet.range(width, join.getRowType().getFieldCount());
    return (Join)
        join.accept(
            new RexShuttle() {
              @Override
              public RexNode visitCall(RexCall call) {
                if (call.isA(SqlKind.AND)) {
                  return super.visitCall(call);
                } else if (!SemanticFunction.MATCHES.isCalledBy(call)) {
                  return call;
                }
                JoinInput.Kept side =
                    sideOf(call, text -> kept.intersects(RelOptUtil.InputFinder.bits(text)));
                RexNode note = join.getCluster().getRexBuilder().makeLiteral(side.name());
                return call.clone(
                    call.getType(),
                    ImmutableList.copyOf(Iterables.concat(call.getOperands(), List.of(note))));
              }
            });
  }

  private static JoinInput.Kept sideOf(RexCall match, Predicate<RexNode> isKept) {
    List<RexNode> texts = SemanticFunction.texts(match);
    if (isKept.test(texts.get(0))) {
      return JoinInput.Kept.LEFT;
    }
    return isKept.test(texts.get(1)) ? JoinInput.Kept.RIGHT : JoinInput.Kept.NEITHER;
  }

  private static RelNode pairsOfNumbers(Join join, RelNode product) {
    int leftWidth = join.getLeft().getRowType().getFieldCount();
    int width = join.getRowType().getFieldCount();
    RelBuilder builder = Plans.builder(join.getCluster()).push(product);
    if (join.getVariablesSet().isEmpty()) {
      return builder
          .filter(RexUtil.shift(join.getCondition(), leftWidth, 1))
          .project(builder.field(leftWidth), builder.field(width + 1))
          .build();
    }
    // Subqueries count on the columns as they were, so both numbers go to the end.
    List<RexNode> reordered = new ArrayList<>(builder.fields());
    reordered.add(width, reordered.remove(leftWidth));
    return builder
        .push(matches(join, builder.project(reordered).build()))
        .project(builder.field(width), builder.field(width + 1))
        .build();
  }

  private static RelNode matches(Join join, RelNode product) {
    return LogicalFilter.create(
        product, join.getCondition(), ImmutableSet.copyOf(join.getVariablesSet()));
  }
}
