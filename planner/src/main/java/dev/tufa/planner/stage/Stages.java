package dev.tufa.planner.stage;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.operators.Operators;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticJoin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.RepeatUnion;

/** Runs a plan's stages from the leaves up, putting each one's result in its place. */
public final class Stages {
  private final Workspace workspace;
  private final Exchange exchange;
  private final Supplier<Operators> operators;
  private final double share;
  private final Map<Integer, RelNode> materialized = new HashMap<>();

  private Stages(RelNode plan, Workspace workspace, Supplier<Operators> operators) {
    this.workspace = workspace;
    this.exchange = new Exchange(workspace, plan.getCluster());
    this.operators = operators;
    this.share =
        1.0
            / Math.max(
                1,
                Expressions.nodes(plan)
                    .filter(
                        node ->
                            node instanceof SemanticJoin
                                || (node instanceof SemanticColumn column && column.isCascade()))
                    .count());
  }

  /** Does all of a plan's semantic work, and returns the fragment that gives its rows. */
  public static RelNode run(RelNode plan, Workspace workspace, Supplier<Operators> operators) {
    return new Stages(plan, workspace, operators).resolve(plan, Scope.TOP);
  }

  static boolean isStage(RelNode node) {
    return node instanceof SemanticColumn
        || node instanceof SemanticJoin
        || node instanceof Materialize;
  }

  private static boolean hasStages(RelNode plan) {
    return Expressions.nodes(plan).anyMatch(Stages::isStage);
  }

  private RelNode resolve(RelNode node, Scope scope) {
    if (!hasStages(node)) {
      return node;
    } else if (Probes.isProbe(node)) {
      return Probes.withoutAnswers(node);
    } else if (node instanceof RepeatUnion) {
      throw unsupported(
          "A recursive query cannot make semantic calls. Make them in the query that reads its result.");
    } else if (node instanceof Materialize once) {
      return materialize(once, scope);
    } else if (node instanceof SemanticColumn column) {
      RelNode input = resolve(column.getInput(), scope);
      var task =
          new Task(column, new Questions(query -> Labels.read(resolve(query, scope), workspace)));
      return new ColumnStage(exchange, scope)
          .run(
              column,
              input,
              task.columns(),
              distinct -> task.run(operators.get(), distinct, share));
    } else if (node instanceof SemanticJoin join) {
      return new JoinStage(exchange, scope, operators, share)
          .run(join, resolve(join.getInput(), scope));
    } else if (node instanceof Correlate correlate) {
      RelNode left = fixed(resolve(correlate.getLeft(), scope), List.of(correlate.getRight()));
      return node.copy(
          node.getTraitSet(),
          List.of(left, resolve(correlate.getRight(), scope.inside(node, left))));
    }
    List<RelNode> inputs =
        IntStream.range(0, node.getInputs().size())
            .mapToObj(
                i ->
                    fixed(
                        resolve(node.getInput(i), scope.below(node, i)),
                        Expressions.subqueries(node)))
            .toList();
    return Expressions.mapSubqueries(
        node.copy(node.getTraitSet(), inputs),
        query -> resolve(query, scope.inside(node, inputs.get(0))));
  }

  /**
   * Outer rows are read twice, for their texts and for the result, and must be the same both times.
   */
  private RelNode fixed(RelNode rows, List<RelNode> subqueries) {
    return subqueries.stream()
            .anyMatch(query -> hasStages(query) && Expressions.isCorrelated(query))
        ? exchange.fixed(rows)
        : rows;
  }

  private RelNode materialize(Materialize once, Scope scope) {
    if (Expressions.isCorrelated(once)) {
      throw unsupported(
          "An outer join with a semantic condition cannot read rows from a query around it. Move the join into a WITH query.");
    }
    RelNode stored = materialized.get(once.key());
    if (stored == null) {
      stored = exchange.store(resolve(once.getInput(), scope));
      materialized.put(once.key(), stored);
    }
    return stored;
  }

  private static TufaException unsupported(String message) {
    return new TufaException(ErrorCode.UNSUPPORTED, message);
  }
}
