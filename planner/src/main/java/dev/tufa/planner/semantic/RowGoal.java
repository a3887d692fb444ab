package dev.tufa.planner.semantic;

import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;

/**
 * Says that only the first few rows of its input are wanted. It may give more, but not other ones.
 */
public final class RowGoal extends SingleRel {
  private final Goal goal;

  /**
   * Which rows are wanted. The expressions are classical, and over the input's columns.
   *
   * @param rows how many, of each group if there are groups
   * @param keys what the rows are sorted by; with none they keep their order
   * @param order a direction for each of the keys
   * @param groups what tells groups apart
   */
  public record Goal(long rows, List<RexNode> keys, RelCollation order, List<RexNode> groups) {}

  public RowGoal(RelNode input, Goal goal) {
    super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), input);
    this.goal = goal;
  }

  /** Whether a node is a semantic filter that gives the same for a row whichever others it gets. */
  public static boolean isWalked(RelNode node) {
    return node instanceof Filter filter
        && Expressions.isSemantic(filter.getCondition())
        && RelOptUtil.conjunctions(filter.getCondition()).stream()
            .filter(Expressions::needsModel)
            .allMatch(Expressions::isMovable);
  }

  public Goal goal() {
    return goal;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new RowGoal(sole(inputs), goal);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer)
        .item("rows", goal.rows())
        .itemIf("keys", goal.keys(), !goal.keys().isEmpty())
        .itemIf("order", goal.order(), !goal.keys().isEmpty())
        .itemIf("groups", goal.groups(), !goal.groups().isEmpty());
  }
}
