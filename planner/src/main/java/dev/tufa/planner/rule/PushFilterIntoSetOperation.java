package dev.tufa.planner.rule;

import dev.tufa.planner.engine.Types;
import dev.tufa.planner.semantic.Expressions;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Moves classical conjuncts into each query of a UNION, INTERSECT or EXCEPT. */
final class PushFilterIntoSetOperation extends PushFilter<SetOp> {
  PushFilterIntoSetOperation() {
    super(SetOp.class);
  }

  /** Where the queries' types differ, the engine converts them, and a conjunct could tell. */
  @Override
  Optional<RexNode> below(RexNode conjunct, SetOp set, RelBuilder builder) {
    boolean sameTypes =
        RelOptUtil.InputFinder.bits(conjunct).asList().stream()
            .allMatch(column -> hasOneType(set, column));
    return Optional.of(conjunct).filter(unused -> sameTypes && !Expressions.needsModel(conjunct));
  }

  static boolean hasOneType(SetOp set, int column) {
    List<Optional<String>> types =
        set.getInputs().stream()
            .map(input -> Types.nameOf(input.getRowType().getFieldList().get(column).getType()))
            .distinct()
            .toList();
    return types.size() == 1 && types.get(0).isPresent();
  }
}
