package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.tools.RelBuilder;

/** Makes two filters one, so that classical conjuncts go first and the rest share a cascade. */
final class MergeFilters extends PairRule<Filter, Filter> {
  MergeFilters() {
    super(Filter.class, Filter.class);
  }

  @Override
  Optional<RelNode> apply(Filter upper, Filter lower, RelBuilder builder) {
    // Only a semantic lower filter gains; a classical one may be guarding the upper from errors.
    if (!Expressions.needsModel(lower.getCondition())
        || Expressions.seesOtherRows(lower.getCondition())
        || !Expressions.isMovable(upper.getCondition())) {
      return Optional.empty();
    }
    return Optional.of(
        rest(
            builder.push(lower.getInput()),
            lower,
            List.of(lower.getCondition(), upper.getCondition())));
  }
}
