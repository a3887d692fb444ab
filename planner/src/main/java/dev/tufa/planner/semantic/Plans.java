package dev.tufa.planner.semantic;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.MetadataHandlerProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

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

  /** The stock handlers are compiled when first used, which takes longer than most queries. */
  public static final MetadataHandlerProvider METADATA =
      new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE);

  private Plans() {}

  /** A plan without the vertices that Calcite's planner puts between its nodes. */
  public static RelNode unwrapped(RelNode vertex) {
    return Expressions.mapInputs(vertex.stripped(), Plans::unwrapped);
  }

  /** The number after LIMIT or OFFSET, or 0 if there is none. */
  public static double count(@Nullable RexNode rows) {
    return rows == null
        ? 0
        : requireNonNull(((RexLiteral) rows).getValueAs(BigDecimal.class)).doubleValue();
  }

  public static RelBuilder builder(RelOptCluster cluster) {
    return BUILDERS.create(cluster, null);
  }

  /** The node that decides which rows a plan has. */
  public static RelNode belowProjections(RelNode plan) {
    RelNode node = plan.stripped();
    return node instanceof Project ? belowProjections(node.getInput(0)) : node;
  }

  public static RelNode withoutLastColumn(RelNode plan) {
    RelBuilder builder = builder(plan.getCluster()).push(plan);
    return builder.project(Util.skipLast(builder.fields())).build();
  }
}
