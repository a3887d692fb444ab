package dev.tufa.planner.semantic;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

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

  /** The join that a filter begins with. Its other semantic conjuncts come after that. */
  public static Optional<SemanticJoin> of(Filter filter) {
    List<RexNode> conjuncts = RelOptUtil.conjunctions(filter.getCondition());
    List<RexNode> classical =
        conjuncts.stream().filter(conjunct -> !Expressions.needsModel(conjunct)).toList();
    return conjuncts.stream()
        .filter(
            conjunct ->
                canDecide(conjunct, filter.getInput())
                    && classical.stream().allMatch(Expressions::isMovable))
        .findFirst()
        .map(
            match ->
                new SemanticJoin(
                    filter.getInput(),
                    RexUtil.composeConjunction(filter.getCluster().getRexBuilder(), classical),
                    (RexCall) match));
  }

  /** Whether a filter's conjunct can be this node's MATCHES. It is evaluated more than once. */
  public static boolean canDecide(RexNode conjunct, RelNode input) {
    return SemanticFunction.MATCHES.isCalledBy(conjunct)
        && Expressions.isMovable(conjunct)
        && ((RexCall) conjunct).getOperands().stream().noneMatch(Expressions::needsModel)
        && (isPlainJoin(input) || Expressions.readsOuterRow(conjunct));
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
