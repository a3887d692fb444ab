package dev.tufa.planner.rule;

import com.google.common.math.LongMath;
import dev.tufa.planner.semantic.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.tools.RelBuilder;

/** Makes one of a limit and the sort below it, as when a tool limits the rows of a sorted query. */
final class MergeLimitIntoSort extends PairRule<Sort, Sort> {
  MergeLimitIntoSort() {
    super(Sort.class, Sort.class);
  }

  @Override
  Optional<RelNode> apply(Sort limit, Sort sort, RelBuilder builder) {
    if (limit.fetch == null) {
      return Optional.empty();
    }
    List<RelFieldCollation> order = new ArrayList<>(limit.getCollation().getFieldCollations());
    if (!order.isEmpty() && (sort.fetch != null || sort.offset != null)) {
      return Optional.empty();
    }
    // Under another order, the lower one still breaks ties.
    sort.getCollation().getFieldCollations().stream()
        .filter(key -> !limit.getCollation().getKeys().contains(key.getFieldIndex()))
        .forEach(order::add);
    long skipped = (long) Plans.count(limit.offset);
    long offset = LongMath.saturatedAdd(skipped, (long) Plans.count(sort.offset));
    long left =
        sort.fetch == null ? Long.MAX_VALUE : Math.max(0, (long) Plans.count(sort.fetch) - skipped);
    return Optional.of(
        LogicalSort.create(
            sort.getInput(),
            RelCollations.of(order),
            offset == 0 ? null : builder.literal(offset),
            builder.literal(Math.min(left, (long) Plans.count(limit.fetch)))));
  }
}
