package dev.tufa.planner.semantic;

import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexNode;

/**
 * Keeps the rows that meet a classical condition and a MATCHES, whose two texts come from different
 * tables: the sides of the join that is its input, or its input and the query around it. Its stage
 * finds the matching texts without forming those rows.
 */
public final class SemanticJoin extends SingleRel {
  private final RexNode classical;
  private final RexCall match;

  SemanticJoin(RelNode input, RexNode classical, RexCall match) {
    super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), input);
    this.classical = classical;
    this.match = match;
  }

  /** Whether a filter's conjunct can be this node's MATCHES. It is evaluated more than once. */
  public static boolean canDecide(RexNode conjunct, RelNode input) {
    return SemanticFunction.MATCHES.isCalledBy(conjunct)
        && Expressions.isMovable(conjunct)
        && ((RexCall) conjunct).getOperands().stream().noneMatch(Expressions::needsModel)
        && (isPlainJoin(input)
            || Expressions.contains(conjunct, RexCorrelVariable.class::isInstance));
  }

  /** Whether a node is an inner join whose condition may be evaluated anywhere. */
  public static boolean isPlainJoin(RelNode node) {
    return node instanceof Join join
        && join.getJoinType() == JoinRelType.INNER
        && Expressions.isMovable(join.getCondition());
  }

  public RexNode classical() {
    return classical;
  }

  public RexCall match() {
    return match;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new SemanticJoin(sole(inputs), classical, match);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("classical", classical).item("match", match);
  }
}
