package dev.tufa.planner.stage;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticJoin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.RepeatUnion;

/** Runs a lifted plan's stages from the leaves up, putting each one's result in its place. */
public final class Stages {
  private final Execution execution;
  private final Exchange exchange;
  private final Decisions decisions;
  private final Map<Integer, RelNode> materialized = new HashMap<>();

  public Stages(Execution execution) {
    this(execution, execution.exchange().decisions());
  }

  /** For work that the rest of the statement's decisions have nothing to do with. */
  public Stages(Execution execution, Decisions decisions) {
    this.decisions = decisions;
    this.execution = execution;
    this.exchange = execution.exchange();
  }

  /** Does all of a plan's semantic work, and returns the fragment that gives its rows. */
  public RelNode run(RelNode node, Scope scope) {
    return run(node, scope, Need.allOf(node));
  }

  /** The same where not all of those rows' columns, or not their order, may be needed. */
  public RelNode run(RelNode node, Scope scope, Need need) {
    if (!Expressions.hasWork(node)) {
      return node;
    } else if (Probes.isProbe(node)) {
      return Probes.withoutAnswers(node);
    } else if (node instanceof RepeatUnion) {
      throw recursion();
    } else if (node instanceof Materialize once) {
      return materialize(once, scope);
    } else if (node instanceof SemanticColumn column) {
      RelNode input = run(column.getInput(), scope, need.below(column, 0));
      var task = new Task(column, new Questions(query -> exchange.labels(run(query, scope))));
      double share = column.isCascade() ? execution.shares().take() : 0;
      return execution
          .journal()
          .step(
              node,
              () ->
                  new ColumnStage(new Answering(execution, decisions, scope, column, task, share))
                      .run(input, need));
    } else if (node instanceof SemanticJoin join) {
      RelNode input = run(join.getInput(), scope);
      return execution
          .journal()
          .step(
              node,
              () ->
                  new JoinStage(exchange, scope, execution.operators(), execution.shares().take())
                      .run(join, input));
    } else if (node instanceof Correlate correlate) {
      RelNode left = fixed(run(correlate.getLeft(), scope), List.of(correlate.getRight()));
      return node.copy(
          node.getTraitSet(),
          List.of(left, run(correlate.getRight(), scope.inside(node, left, correlate.getRight()))));
    }
    List<RelNode> inputs =
        IntStream.range(0, node.getInputs().size())
            .mapToObj(
                i ->
                    fixed(
                        run(node.getInput(i), scope.below(node, i), need.below(node, i)),
                        Expressions.subqueries(node)))
            .toList();
    return Expressions.mapSubqueries(
        node.copy(node.getTraitSet(), inputs),
        query -> run(query, scope.inside(node, inputs.get(0), query)));
  }

  public static TufaException recursion() {
    return unsupported(
        "A recursive query cannot make semantic calls. Make them in the query that reads its result.");
  }

  /**
   * Outer rows are read twice, for their texts and for the result, and must be the same both times.
   */
  private RelNode fixed(RelNode rows, List<RelNode> subqueries) {
    return subqueries.stream()
            .anyMatch(query -> Expressions.hasWork(query) && Expressions.isCorrelated(query))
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
      stored = exchange.store(run(once.getInput(), scope));
      materialized.put(once.key(), stored);
    }
    return stored;
  }

  private static TufaException unsupported(String message) {
    return new TufaException(ErrorCode.UNSUPPORTED, message);
  }
}
