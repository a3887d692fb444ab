package dev.tufa.planner.estimate;

import com.google.common.collect.Sets;
import dev.tufa.cost.Choices;
import dev.tufa.cost.Range;
import dev.tufa.planner.semantic.Expressions;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;

/** Of a join's two semantic sides, the one that runs first cuts the other's rows. */
public final class JoinSides {
  private JoinSides() {}

  /** The input that goes first, unless the node is no join in which one can cut the other. */
  public static OptionalInt first(RelNode node, ToDoubleFunction<RelNode> rank) {
    if (!(node instanceof Join join)
        || join.getJoinType() == JoinRelType.FULL
        || join.getCondition().isAlwaysTrue()) {
      return OptionalInt.empty();
    }
    return OptionalInt.of(
        switch (join.getJoinType()) {
          case LEFT -> 0;
          case RIGHT -> 1;
          default -> leftGoesFirst(join, rank) ? 0 : 1;
        });
  }

  /** A side that only has to be stored needs no pilot to go first. */
  private static boolean leftGoesFirst(Join join, ToDoubleFunction<RelNode> rank) {
    return !Expressions.needsModel(join.getLeft())
        || (Expressions.needsModel(join.getRight())
            && rank.applyAsDouble(join.getLeft()) <= rank.applyAsDouble(join.getRight()));
  }

  /** For each stage of a side that goes second, the share of its rows that the first will leave. */
  static Map<RelDigest, Range> cuts(RelNode plan, Estimator estimator, Choices choices) {
    Map<RelDigest, Range> cuts = new HashMap<>();
    ToDoubleFunction<RelNode> rank =
        side ->
            Choices.rank(choices.cost(estimator.total(side)), estimator.survival(side).likely());
    for (RelNode node : Expressions.nodes(plan).toList()) {
      if (node.getInputs().stream().allMatch(Expressions::hasWork)) {
        first(node, rank)
            .ifPresent(
                first -> {
                  var left = new Range(0, estimator.survival(node.getInput(first)).likely(), 1);
                  Sets.difference(stages(node.getInput(1 - first)), stages(node.getInput(first)))
                      .forEach(stage -> cuts.merge(stage, left, Range::times));
                });
      }
    }
    return cuts;
  }

  private static Set<RelDigest> stages(RelNode side) {
    return Expressions.nodes(side)
        .filter(Estimator::isPriced)
        .map(RelNode::getRelDigest)
        .collect(Collectors.toSet());
  }
}
