package dev.tufa.planner.semantic;

import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.apache.calcite.util.Util;

/** Builds plans. */
public final class Plans {
  /**
   * Builders that do as they are told. Calcite's simplifier reasons by its own rules of arithmetic
   * and casting, and merging two projections can evaluate {@code random()} twice.
   */
  public static final RelBuilderFactory BUILDERS =
      RelBuilder.proto(
          RelBuilder.Config.DEFAULT
              .withSimplify(false)
              .withSimplifyValues(false)
              .withSimplifyLimit(false)
              .withBloat(-1)
              .withAggregateUnique(true)
              .withPruneInputOfAggregate(false)
              .withDedupAggregateCalls(false));

  private Plans() {}

  public static RelBuilder builder(RelOptCluster cluster) {
    return BUILDERS.create(cluster, null);
  }

  public static RelNode withoutLastColumn(RelNode plan) {
    RelBuilder builder = builder(plan.getCluster()).push(plan);
    return builder.project(Util.skipLast(builder.fields())).build();
  }
}
