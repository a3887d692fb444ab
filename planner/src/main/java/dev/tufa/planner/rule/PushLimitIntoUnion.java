package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.tools.RelBuilder;

/** No query of a UNION ALL needs to give more rows than the LIMIT above it keeps. */
final class PushLimitIntoUnion extends PairRule<Sort, Union> {
  PushLimitIntoUnion() {
    super(Sort.class, Union.class);
  }

  @Override
  Optional<RelNode> apply(Sort sort, Union union, RelBuilder builder) {
    if (sort.fetch == null
        || !union.all
        || !sort.getCollation().getKeys().stream()
            .allMatch(key -> PushFilterIntoSetOperation.hasOneType(union, key))) {
      return Optional.empty();
    }
    double rows = Plans.count(sort.fetch) + Plans.count(sort.offset);
    RelNode limited =
        Expressions.mapInputs(
            union,
            query ->
                Expressions.needsModel(query) && !isLimited(query, rows)
                    ? LogicalSort.create(
                        query, sort.getCollation(), null, builder.literal((long) rows))
                    : query);
    return limited.equals(union)
        ? Optional.empty()
        : Optional.of(sort.copy(sort.getTraitSet(), List.of(limited)));
  }

  private static boolean isLimited(RelNode query, double rows) {
    return query instanceof Project project
        ? isLimited(project.getInput(), rows)
        : query instanceof Sort sort && sort.fetch != null && Plans.count(sort.fetch) <= rows;
  }
}
