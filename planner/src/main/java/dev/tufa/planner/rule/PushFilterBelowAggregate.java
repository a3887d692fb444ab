package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Drops whole groups before a model is asked about their rows. */
final class PushFilterBelowAggregate extends PushFilter<Aggregate> {
  PushFilterBelowAggregate() {
    super(Aggregate.class);
  }

  @Override
  Optional<RexNode> below(RexNode conjunct, Aggregate aggregate, RelBuilder builder) {
    if (!Aggregate.isSimple(aggregate)
        || aggregate.getGroupCount() == 0
        || Expressions.needsModel(conjunct)
        || RelOptUtil.InputFinder.bits(conjunct).length() > aggregate.getGroupCount()) {
      return Optional.empty();
    }
    List<RexNode> keys =
        aggregate.getGroupSet().asList().stream()
            .<RexNode>map(key -> RexInputRef.of(key, aggregate.getInput().getRowType()))
            .toList();
    return Optional.of(Expressions.substitute(List.of(conjunct), keys).get(0));
  }
}
