package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.Optional;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Moves conjuncts below a sort that has no limit. */
final class PushFilterBelowSort extends PushFilter<Sort> {
  PushFilterBelowSort() {
    super(Sort.class);
  }

  @Override
  Optional<RexNode> below(RexNode conjunct, Sort sort, RelBuilder builder) {
    return Optional.of(conjunct)
        .filter(
            unused ->
                sort.fetch == null && sort.offset == null && !Expressions.needsModel(conjunct));
  }
}
