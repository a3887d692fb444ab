package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Plans;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Makes one of a limit and the sort below it, as when a tool limits the rows of a sorted query. */
final class MergeLimitIntoSort extends PairRule<Sort, Sort> {
  MergeLimitIntoSort() {
    super(Sort.class, Sort.class);
  }

  @Override
  Optional<RelNode> apply(Sort limit, Sort sort, RelBuilder builder) {
    if (limit.fetch == null || limit.offset != null || !limit.getCollation().getKeys().isEmpty()) {
      return Optional.empty();
    }
    RexNode fetch =
        sort.fetch == null || Plans.count(limit.fetch) < Plans.count(sort.fetch)
            ? limit.fetch
            : sort.fetch;
    return Optional.of(
        LogicalSort.create(sort.getInput(), sort.getCollation(), sort.offset, fetch));
  }
}
