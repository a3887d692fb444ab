package dev.tufa.planner.stage;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.operators.Operators;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/**
 * Runs a plan's stages from the leaves up, putting each one's result in its place.
 *
 * <p>A stage has the engine find its input's distinct texts, gets an answer for each, and joins the
 * answers back. In a correlated subquery the input differs for each outer row. There the stage
 * takes the texts of all outer rows at once, and the subquery stays correlated for the engine to
 * run.
 */
public final class Stages {
  private static final long MAX_PAIRS = 20_000_000;

  private final Workspace workspace;
  private final Exchange exchange;
  private final Supplier<Operators> operators;
  private final double share;
  private final RelBuilder builder;
  private final Map<Integer, RelNode> materialized = new HashMap<>();

  /** The rows that a subquery knows by a variable. */
  private record Outer(CorrelationId variable, RelNode rows) {}

  private Stages(RelNode plan, Workspace workspace, Supplier<Operators> operators) {
    this.workspace = workspace;
    this.exchange = new Exchange(workspace, plan.getCluster());
    this.operators = operators;
    this.share =
        1.0
            / Math.max(
                1,
                Expressions.nodes(plan)
                    .filter(node -> node instanceof SemanticColumn column && column.isCascade())
                    .count());
    this.builder = Plans.builder(plan.getCluster());
  }

  /** Does all of a plan's semantic work, and returns the fragment that gives its rows. */
  public static RelNode run(RelNode plan, Workspace workspace, Supplier<Operators> operators) {
    return new Stages(plan, workspace, operators).resolve(plan, List.of());
  }

  static boolean isStage(RelNode node) {
    return node instanceof SemanticColumn || node instanceof Materialize;
  }

  private static boolean hasStages(RelNode plan) {
    return Expressions.nodes(plan).anyMatch(Stages::isStage);
  }

  private RelNode resolve(RelNode node, List<Outer> outers) {
    if (!hasStages(node)) {
      return node;
    } else if (Probes.isProbe(node)) {
      return Probes.withoutAnswers(node);
    } else if (node instanceof RepeatUnion) {
      throw unsupported(
          "A recursive query cannot make semantic calls. Make them in the query that reads its result.");
    } else if (node instanceof Materialize once) {
      return materialize(once, outers);
    } else if (node instanceof SemanticColumn column) {
      return answer(column, outers);
    } else if (node instanceof Correlate correlate) {
      RelNode left = fixed(resolve(correlate.getLeft(), outers), List.of(correlate.getRight()));
      RelNode right = resolve(correlate.getRight(), with(outers, node, left));
      return node.copy(node.getTraitSet(), List.of(left, right));
    }
    RelNode resolved =
        Expressions.mapInputs(
            node, input -> fixed(resolve(input, outers), Expressions.subqueries(node)));
    return Expressions.mapSubqueries(
        resolved, query -> resolve(query, with(outers, node, resolved.getInput(0))));
  }

  /**
   * Outer rows are read twice, for their texts and for the result, and must be the same both times.
   */
  private RelNode fixed(RelNode rows, List<RelNode> subqueries) {
    if (Expressions.isCorrelated(rows)
        || subqueries.stream()
            .noneMatch(query -> hasStages(query) && Expressions.isCorrelated(query))) {
      return rows;
    }
    return Plans.withoutLastColumn(exchange.store(rows));
  }

  private static List<Outer> with(List<Outer> outers, RelNode binder, RelNode rows) {
    return Stream.concat(
            outers.stream(),
            binder.getVariablesSet().stream().map(variable -> new Outer(variable, rows)))
        .toList();
  }

  private RelNode materialize(Materialize once, List<Outer> outers) {
    if (Expressions.isCorrelated(once)) {
      throw unsupported(
          "An outer join with a semantic condition cannot read rows from a query around it. Move the join into a WITH query.");
    }
    RelNode stored = materialized.get(once.key());
    if (stored == null) {
      stored = exchange.store(resolve(once.getInput(), outers));
      materialized.put(once.key(), stored);
    }
    return stored;
  }

  private RelNode answer(SemanticColumn column, List<Outer> outers) {
    RelNode input = resolve(column.getInput(), outers);
    var task = new Task(column, query -> Labels.read(resolve(query, outers), workspace));
    boolean correlated = Expressions.isCorrelated(input);
    RelNode everyRow = correlated ? forAllOuterRows(input, outers) : input;
    if (SemanticFunction.MATCHES.isCalledBy(column.expression())) {
      checkPairs(everyRow);
    }
    RelNode rows = exchange.store(everyRow);
    RelNode answers =
        exchange.answer(
            rows,
            task.columns(),
            column.expression().getType(),
            distinct -> task.run(operators.get(), distinct, share));

    int width = input.getRowType().getFieldCount();
    builder.push(correlated ? input : rows).push(answers);
    List<RexNode> sameTexts = new ArrayList<>();
    for (int i = 0; i < task.columns().size(); i++) {
      sameTexts.add(
          builder.call(
              SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
              builder.field(2, 0, task.columns().get(i)),
              builder.field(2, 1, i)));
    }
    builder.join(JoinRelType.LEFT, sameTexts);
    if (!correlated) {
      // A join shuffles rows, and filtering one table must keep their order.
      builder.sort(width);
    }
    return builder
        .project(
            Iterables.concat(
                builder.fields().subList(0, width), List.of(Util.last(builder.fields()))))
        .build();
  }

  private RelNode forAllOuterRows(RelNode input, List<Outer> outers) {
    RelNode rows = input;
    for (Outer outer : Lists.reverse(outers)) {
      if (Expressions.freeVariables(rows).contains(outer.variable())) {
        builder.push(
            LogicalCorrelate.create(
                outer.rows(),
                rows,
                List.of(),
                outer.variable(),
                ImmutableBitSet.of(),
                JoinRelType.INNER));
        rows =
            builder
                .project(Util.skip(builder.fields(), outer.rows().getRowType().getFieldCount()))
                .build();
      }
    }
    return rows;
  }

  /** Counting stops at the limit, so a join of billions is refused as fast as any. */
  private void checkPairs(RelNode pairs) {
    if (exchange.count(builder.push(pairs).limit(0, Math.toIntExact(MAX_PAIRS + 1)).build())
        > MAX_PAIRS) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "MATCHES can compare at most %s of rows, and this join has more. Add a classical condition, such as a.category = b.category, or filter each side first."
              .formatted(Figures.count(MAX_PAIRS, "pair")));
    }
  }

  private static TufaException unsupported(String message) {
    return new TufaException(ErrorCode.UNSUPPORTED, message);
  }
}
