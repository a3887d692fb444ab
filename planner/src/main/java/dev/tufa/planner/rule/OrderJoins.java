package dev.tufa.planner.rule;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.tufa.cost.Choices;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;

/**
 * Orders three or more tables, some of which are joined by MATCHES, greedily. Classical joins go
 * first unless they explode, since they cut a side's texts and bring it keys. Then comes the
 * semantic join that is cheapest for what it drops, and so on. No other cross product is formed
 * while two parts have a condition between them.
 */
final class OrderJoins extends NodeRule<SingleRel> {
  /** Two parts, and the conjuncts that need both. */
  private record Link(
      JoinGraph.Part first,
      JoinGraph.Part second,
      JoinGraph.Part joined,
      List<RexNode> classical,
      List<RexNode> matches) {}

  OrderJoins() {
    super(SingleRel.class);
  }

  @Override
  protected Optional<RelNode> apply(SingleRel top, RelBuilder builder) {
    var graph = new JoinGraph(top);
    if (graph.tables().size() < 3
        || graph.conjuncts().stream().noneMatch(SemanticFunction.MATCHES::isCalledBy)
        || Expressions.isCorrelated(top)) {
      return Optional.empty();
    }
    List<RexNode> open = new ArrayList<>(graph.conjuncts());
    List<JoinGraph.Part> parts = new ArrayList<>();
    for (JoinGraph.Part table : graph.tables()) {
      parts.add(filtered(table, open, conjunct -> !Expressions.needsModel(conjunct), builder));
    }
    while (parts.size() > 1) {
      Link link = next(parts, open, builder);
      open.removeAll(link.classical());
      parts.removeAll(List.of(link.first(), link.second()));
      // Semantic conjuncts on one table wait for the first semantic join that they could cheapen.
      parts.add(
          0,
          filtered(
              link.joined(),
              open,
              conjunct -> !link.matches().isEmpty() || !Expressions.needsModel(conjunct),
              builder));
    }
    JoinGraph.Part whole = filtered(parts.get(0), open, conjunct -> true, builder);
    return Optional.of(
        builder
            .push(whole.plan())
            .project(
                Lists.transform(graph.output(), whole::local), top.getRowType().getFieldNames())
            .build());
  }

  private static Link next(List<JoinGraph.Part> parts, List<RexNode> open, RelBuilder builder) {
    List<Link> links = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      for (JoinGraph.Part other : Util.skip(parts, i + 1)) {
        links.add(link(parts.get(i), other, open, builder));
      }
    }
    List<Link> classical =
        links.stream()
            .filter(link -> link.matches().isEmpty() && !link.classical().isEmpty())
            .toList();
    List<Link> semantic = links.stream().filter(link -> !link.matches().isEmpty()).toList();
    return classical.stream()
        .filter(link -> !explodes(link))
        .findFirst()
        .or(
            () ->
                semantic.stream()
                    .min(
                        Comparator.comparingDouble(
                            link ->
                                rank(
                                    link.joined().plan(),
                                    link.joined().local(link.matches().get(0))))))
        .or(() -> classical.stream().findFirst())
        .orElse(links.get(0));
  }

  private static Link link(
      JoinGraph.Part first, JoinGraph.Part second, List<RexNode> open, RelBuilder builder) {
    List<Integer> columns =
        ImmutableList.<Integer>builder().addAll(first.columns()).addAll(second.columns()).build();
    var product =
        new JoinGraph.Part(
            LogicalJoin.create(
                first.plan(),
                second.plan(),
                List.of(),
                builder.literal(true),
                Set.of(),
                JoinRelType.INNER),
            columns);
    List<RexNode> between =
        open.stream()
            .filter(
                conjunct ->
                    product.covers(conjunct) && !first.covers(conjunct) && !second.covers(conjunct))
            .toList();
    List<RexNode> classical = between.stream().filter(PushFilterIntoJoin::isJoinCondition).toList();
    Join join =
        LogicalJoin.create(
            first.plan(),
            second.plan(),
            List.of(),
            builder.and(Lists.transform(classical, product::local)),
            Set.of(),
            JoinRelType.INNER);
    return new Link(
        first,
        second,
        new JoinGraph.Part(Mark.ORDERED.putOn(join), columns),
        classical,
        between.stream().filter(SemanticFunction.MATCHES::isCalledBy).toList());
  }

  private static boolean explodes(Link link) {
    RelMetadataQuery metadata = link.joined().plan().getCluster().getMetadataQuery();
    return Choices.explodes(
        metadata.getRowCount(link.joined().plan()),
        Math.max(
            metadata.getRowCount(link.first().plan()), metadata.getRowCount(link.second().plan())));
  }

  /** Takes the wanted conjuncts that the part covers out of the open ones. */
  private static JoinGraph.Part filtered(
      JoinGraph.Part part, List<RexNode> open, Predicate<RexNode> wanted, RelBuilder builder) {
    List<RexNode> taken = open.stream().filter(part::covers).filter(wanted).toList();
    open.removeAll(taken);
    return new JoinGraph.Part(
        builder.push(part.plan()).filter(Lists.transform(taken, part::local)).build(),
        part.columns());
  }
}
