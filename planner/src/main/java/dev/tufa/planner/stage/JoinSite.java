package dev.tufa.planner.stage;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tufa.core.question.Question;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.joinrewrite.Links;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.SemanticFunction;
import dev.tufa.planner.semantic.SemanticJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/**
 * A semantic join that is about to run, with its inputs stored, and the way to put links in its
 * place.
 */
public final class JoinSite {
  private final Exchange exchange;
  private final Filter filter;
  private final SemanticJoin join;
  private final Scope scope;
  private final UnaryOperator<RelNode> around;
  private final JoinInput texts;

  /** The last argument makes the whole node of what takes the filter's place. */
  private JoinSite(
      Exchange exchange,
      Filter filter,
      SemanticJoin join,
      Scope scope,
      UnaryOperator<RelNode> around) {
    this.exchange = exchange;
    this.filter = filter;
    this.join = join;
    this.scope = scope;
    this.around = around;
    this.texts = JoinStage.texts(join, join.getInput(), scope, exchange);
  }

  /** The join of a filter over two tables, or else one between a node's rows and its subquery. */
  public static Optional<JoinSite> of(RelNode node, Scope scope, Execution execution) {
    if (node instanceof Filter filter
        && Expressions.isReadable(filter.getInput())
        && !Expressions.isCorrelated(filter)) {
      Optional<JoinSite> own = of(filter, () -> scope, execution, UnaryOperator.identity());
      if (own.isPresent()) {
        return own;
      }
    }
    return node.getVariablesSet().isEmpty()
            || node instanceof Join
            || Expressions.isCorrelated(node)
        ? Optional.empty()
        : inSubquery(node, scope, execution);
  }

  private static Optional<JoinSite> inSubquery(RelNode node, Scope scope, Execution execution) {
    RelNode binder = node instanceof Filter filter ? withClassicalPartBelow(filter) : node;
    List<RelNode> queries =
        binder instanceof Correlate lateral
            ? List.of(lateral.getRight())
            : Expressions.subqueries(binder);
    // Other calls would first drop rows, and the promise is about those that are left.
    if (!Expressions.isReadable(binder.getInput(0))
        || (binder instanceof Filter filter && Expressions.isSemantic(filter.getCondition()))) {
      return Optional.empty();
    }
    Supplier<RelNode> outer = Suppliers.memoize(() -> fixed(binder.getInput(0), execution));
    for (RelNode query : queries) {
      for (RelNode part : Expressions.nodes(query).toList()) {
        if (part instanceof Filter filter
            && Expressions.isReadable(filter.getInput())
            && Expressions.isCorrelated(filter)) {
          Optional<JoinSite> site =
              of(
                  filter,
                  () -> scope.inside(binder, outer.get(), query),
                  execution,
                  linked -> {
                    RelNode whole = replace(binder, filter, linked);
                    return whole.copy(
                        whole.getTraitSet(),
                        Lists.asList(
                            outer.get(), Util.skip(whole.getInputs()).toArray(RelNode[]::new)));
                  });
          if (site.isPresent()) {
            return site;
          }
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<JoinSite> of(
      Filter filter, Supplier<Scope> scope, Execution execution, UnaryOperator<RelNode> around) {
    return SemanticJoin.of(filter)
        .filter(join -> Sides.of(join, join.getInput(), scope.get()).isPresent())
        .map(
            join ->
                (SemanticJoin)
                    Expressions.mapInputs(
                        join,
                        input ->
                            SemanticJoin.isPlainJoin(input)
                                ? Expressions.mapInputs(input, side -> fixed(side, execution))
                                : fixed(input, execution)))
        .map(join -> new JoinSite(execution.exchange(), filter, join, scope.get(), around));
  }

  public Question.Match question() {
    return JoinStage.question(join);
  }

  public JoinInput texts() {
    return texts;
  }

  /** Stops the statement if one of these could make a row pass for unmatched. */
  public void checkAnswered(List<Pairing> failures) {
    failures.forEach(scope::checkAnswered);
  }

  /** The node with equalities on the links' keys in place of the MATCHES. */
  public RelNode linked(Links links) {
    List<RexNode> sides = SemanticFunction.texts(join.match());
    List<RelNode> keys = List.of(keys(true, links.before()), keys(false, links.after()));
    RelBuilder builder = Plans.builder(filter.getCluster());
    builder
        .push(
            Expressions.isCorrelated(filter)
                ? keyedToOuterRow(sides, keys, links)
                : undenied(keyedSides((Join) join.getInput(), sides, keys), sides, links))
        .filter(join.classical());
    builder.project(
        builder.fields().subList(0, filter.getRowType().getFieldCount()),
        filter.getRowType().getFieldNames());
    List<RexNode> rest =
        RelOptUtil.conjunctions(filter.getCondition()).stream()
            .filter(conjunct -> Expressions.needsModel(conjunct) && !conjunct.equals(join.match()))
            .toList();
    return around.apply(builder.filter(filter.getVariablesSet(), rest).build());
  }

  private RelNode keys(boolean before, List<Map.Entry<String, String>> listed) {
    RelNode keys = exchange.store(listed, "text", "key");
    return texts instanceof JoinInput.InBulk bulk && bulk.engine() instanceof CountedSides sides
        ? sides.withLabels(before, keys)
        : keys;
  }

  /** Each table gets its keys, and then the two are joined on those. */
  private static RelNode keyedSides(Join tables, List<RexNode> sides, List<RelNode> keys) {
    int width = tables.getLeft().getRowType().getFieldCount();
    boolean inOrder =
        RelOptUtil.InputFinder.bits(sides.get(0)).length() <= width
            && !RelOptUtil.InputFinder.bits(sides.get(1)).intersects(ImmutableBitSet.range(width));
    int ofLeft = inOrder ? 0 : 1;
    RelBuilder builder = Plans.builder(tables.getCluster());
    builder.push(withKey(tables.getLeft(), sides.get(ofLeft), keys.get(ofLeft)));
    builder.push(
        withKey(
            tables.getRight(), RexUtil.shift(sides.get(1 - ofLeft), -width), keys.get(1 - ofLeft)));
    RexNode rightKey = builder.field(2, 1, tables.getRight().getRowType().getFieldCount());
    builder.join(
        JoinRelType.INNER,
        RexUtil.shift(tables.getCondition(), width, 1),
        builder.equals(builder.field(2, 0, width), rightKey));
    List<RexNode> columns = new ArrayList<>(builder.fields());
    columns.remove(width);
    return builder.project(columns).build();
  }

  /** The subquery's rows get their keys, and then the outer texts that have those. */
  private RelNode keyedToOuterRow(List<RexNode> sides, List<RelNode> keys, Links links) {
    int outer = Expressions.readsOuterRow(sides.get(0)) ? 0 : 1;
    int width = filter.getRowType().getFieldCount();
    RelBuilder builder = Plans.builder(filter.getCluster());
    builder
        .push(withKey(join.getInput(), sides.get(1 - outer), keys.get(1 - outer)))
        .push(keys.get(outer));
    builder.join(
        JoinRelType.INNER, builder.equals(builder.field(2, 0, width), builder.field(2, 1, 1)));
    // The keys' copy of the outer text stands for it, since no engine can left join on an outer
    // row.
    List<RexNode> pair = new ArrayList<>(sides);
    pair.set(outer, builder.field(width + 1));
    builder.push(undenied(builder.build(), pair, links));
    return builder.filter(builder.equals(sides.get(outer), builder.field(width + 1))).build();
  }

  /** The rows whose two texts are no denied pair. Spark has no NOT IN of two columns. */
  private RelNode undenied(RelNode rows, List<RexNode> pair, Links links) {
    if (links.denied().isEmpty()) {
      return rows;
    }
    int width = rows.getRowType().getFieldCount();
    RelBuilder builder =
        Plans.builder(rows.getCluster())
            .push(rows)
            .push(exchange.store(links.denied(), "before", "after"));
    builder.join(
        JoinRelType.LEFT,
        builder.equals(pair.get(0), builder.field(2, 1, 0)),
        builder.equals(pair.get(1), builder.field(2, 1, 1)));
    return builder
        .filter(builder.isNull(builder.field(width)))
        .project(builder.fields().subList(0, width))
        .build();
  }

  /** The rows once for each key of their text, which is appended. */
  private static RelNode withKey(RelNode rows, RexNode text, RelNode keys) {
    int width = rows.getRowType().getFieldCount();
    RelBuilder builder = Plans.builder(rows.getCluster()).push(rows).push(keys);
    builder.join(JoinRelType.INNER, builder.equals(text, builder.field(2, 1, 0)));
    return builder
        .project(
            Iterables.concat(builder.fields().subList(0, width), List.of(builder.field(width + 1))))
        .build();
  }

  private static RelNode withClassicalPartBelow(Filter filter) {
    List<RexNode> conjuncts = RelOptUtil.conjunctions(filter.getCondition());
    RelBuilder builder = Plans.builder(filter.getCluster()).push(filter.getInput());
    List<RexNode> classical =
        conjuncts.stream().filter(conjunct -> !Expressions.needsModel(conjunct)).toList();
    builder.filter(
        RexUtil.SubQueryFinder.find(classical) == null ? Set.of() : filter.getVariablesSet(),
        classical);
    return filter.copy(
        filter.getTraitSet(),
        builder.build(),
        builder.and(conjuncts.stream().filter(Expressions::needsModel).toList()));
  }

  private static RelNode replace(RelNode plan, RelNode old, RelNode fresh) {
    UnaryOperator<RelNode> below = part -> replace(part, old, fresh);
    return plan.equals(old)
        ? fresh
        : Expressions.mapSubqueries(Expressions.mapInputs(plan, below), below);
  }

  /** Noted in the journal, so that EXPLAIN shows where the rows came from. */
  private static RelNode fixed(RelNode rows, Execution execution) {
    RelNode fixed = execution.exchange().fixed(rows);
    if (!fixed.equals(rows)) {
      execution.journal().stored((StoredRows) fixed.getInput(0), rows);
    }
    return fixed;
  }
}
