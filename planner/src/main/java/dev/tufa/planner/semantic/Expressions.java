package dev.tufa.planner.semantic;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/** Looks for things in expressions and plans. */
public final class Expressions {
  private static final int MOST_SUBSTITUTED_PARTS = 1_000;

  private Expressions() {}

  /** Whether an expression makes a semantic call itself, as opposed to in a subquery's plan. */
  public static boolean isSemantic(RexNode expression) {
    return contains(expression, Expressions::isSemanticCall);
  }

  public static boolean isSemanticCall(RexNode expression) {
    return expression instanceof RexCall call && call.getOperator() instanceof SemanticFunction;
  }

  /** Whether an expression needs a model, in its subqueries or not. */
  public static boolean needsModel(RexNode expression) {
    return contains(
        expression,
        part ->
            isSemanticCall(part) || (part instanceof RexSubQuery query && needsModel(query.rel)));
  }

  public static boolean needsModel(RelNode plan) {
    return nodes(plan).anyMatch(node -> of(node).stream().anyMatch(Expressions::isSemantic));
  }

  /** Whether anything in a plan has to run before the engine can have it. */
  public static boolean hasWork(RelNode plan) {
    return needsModel(plan) || nodes(plan).anyMatch(Materialize.class::isInstance);
  }

  public static boolean hasWork(RexNode expression) {
    return contains(
        expression,
        part -> isSemanticCall(part) || (part instanceof RexSubQuery query && hasWork(query.rel)));
  }

  /** Whether the engine can run a plan by itself, as it stands. */
  public static boolean isReadable(RelNode plan) {
    return !hasWork(plan) && !isCorrelated(plan);
  }

  /** Whether a plan may give other rows each time that it runs. */
  public static boolean mayVary(RelNode plan) {
    return isRandom(plan)
        || nodes(plan).anyMatch(node -> node instanceof Sort sort && sort.fetch != null);
  }

  /** Whether a plan calls a function such as {@code random()}. */
  public static boolean isRandom(RelNode plan) {
    return !nodes(plan).flatMap(node -> of(node).stream()).allMatch(RexUtil::isDeterministic);
  }

  public static boolean hasMatches(RexNode expression) {
    return contains(expression, SemanticFunction.MATCHES::isCalledBy);
  }

  /** An expression over a projection's columns, over those of its input. */
  public static RexNode below(RexNode expression, Project project) {
    return substitute(List.of(expression), project.getProjects()).get(0);
  }

  /** The expressions with each column's definition in place of the column. */
  public static List<RexNode> substitute(List<RexNode> expressions, List<RexNode> columns) {
    return new RexShuttle() {
      @Override
      public RexNode visitInputRef(RexInputRef column) {
        return columns.get(column.getIndex());
      }

      /** A filter insists that no AND is directly inside another, nor an OR. */
      @Override
      public RexNode visitCall(RexCall call) {
        var visited = (RexCall) super.visitCall(call);
        return visited.isA(SqlKind.AND) || visited.isA(SqlKind.OR)
            ? visited.clone(
                visited.getType(),
                List.copyOf(RexUtil.flatten(visited.getOperands(), visited.getOperator())))
            : visited;
      }
    }.apply(expressions);
  }

  /** Whether substitution has made too much, as where each level reads a column twice. */
  public static boolean isBloated(List<RexNode> substituted, List<RexNode> originals) {
    long size = substituted.stream().flatMap(Expressions::parts).count();
    return size > MOST_SUBSTITUTED_PARTS
        && size > originals.stream().flatMap(Expressions::parts).count();
  }

  /** Whether an expression gives the same value wherever in a plan it is put, and however often. */
  public static boolean isMovable(RexNode expression) {
    return RexUtil.isDeterministic(expression)
        && !seesOtherRows(expression)
        && !contains(
            expression, part -> part instanceof RexSubQuery query && isCorrelated(query.rel));
  }

  /** Whether an expression's value for one row depends on which other rows there are. */
  public static boolean seesOtherRows(RexNode expression) {
    return contains(
        expression,
        part ->
            part instanceof RexOver
                || SemanticFunction.CLUSTER.isCalledBy(part)
                || SemanticFunction.RESOLVE.isCalledBy(part)
                || SemanticFunction.TOP_SCORE.isCalledBy(part)
                || SemanticFunction.TOP_SIMILARITY.isCalledBy(part));
  }

  public static boolean readsOuterRow(RexNode expression) {
    return contains(expression, RexCorrelVariable.class::isInstance);
  }

  /** Whether a plan refers to rows of a query around it. */
  public static boolean isCorrelated(RelNode plan) {
    return !freeVariables(plan).isEmpty();
  }

  public static Set<CorrelationId> freeVariables(RelNode plan) {
    Set<CorrelationId> free = new HashSet<>();
    nodes(plan)
        .flatMap(node -> of(node).stream())
        .flatMap(Expressions::parts)
        .forEach(
            part -> {
              if (part instanceof RexCorrelVariable variable) {
                free.add(variable.id);
              }
            });
    nodes(plan).forEach(node -> free.removeAll(node.getVariablesSet()));
    return free;
  }

  public static boolean contains(RexNode expression, Predicate<RexNode> wanted) {
    return parts(expression).anyMatch(wanted);
  }

  /** An expression and all its operands, and theirs. */
  public static Stream<RexNode> parts(RexNode expression) {
    return Streams.stream(
        Traverser.<RexNode>forTree(Expressions::operands).depthFirstPreOrder(expression));
  }

  /** All the nodes of a plan, those of its subqueries too. */
  public static Stream<RelNode> nodes(RelNode plan) {
    return Streams.stream(
        Traverser.<RelNode>forGraph(Expressions::children).depthFirstPreOrder(plan.stripped()));
  }

  /** The expressions of one node. */
  public static List<RexNode> of(RelNode node) {
    if (node instanceof Project project) {
      return project.getProjects();
    } else if (node instanceof Filter filter) {
      return List.of(filter.getCondition());
    } else if (node instanceof Join join) {
      return List.of(join.getCondition());
    } else if (node instanceof SemanticColumn column) {
      return List.of(column.expression());
    } else if (node instanceof SemanticJoin join) {
      return List.of(join.classical(), join.match());
    }
    return List.of();
  }

  /** The plans of one node's subqueries. */
  public static List<RelNode> subqueries(RelNode node) {
    return of(node).stream()
        .flatMap(Expressions::parts)
        .filter(RexSubQuery.class::isInstance)
        .map(part -> ((RexSubQuery) part).rel)
        .toList();
  }

  /** A node with the plan of each of its own subqueries replaced. */
  public static RelNode mapSubqueries(RelNode node, UnaryOperator<RelNode> change) {
    return node.accept(
        new RexShuttle() {
          @Override
          public RexNode visitSubQuery(RexSubQuery query) {
            var visited = (RexSubQuery) super.visitSubQuery(query);
            RelNode changed = change.apply(visited.rel);
            return changed.equals(visited.rel) ? visited : visited.clone(changed);
          }
        });
  }

  /** A node with each of its inputs replaced. */
  public static RelNode mapInputs(RelNode node, UnaryOperator<RelNode> change) {
    List<RelNode> inputs = node.getInputs().stream().map(change).toList();
    return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
  }

  private static Iterable<RelNode> children(RelNode node) {
    return Iterables.concat(Lists.transform(node.getInputs(), RelNode::stripped), subqueries(node));
  }

  /** What an expression is made of, a window's keys included. */
  public static List<RexNode> operands(RexNode expression) {
    if (expression instanceof RexOver over) {
      return ImmutableList.<RexNode>builder()
          .addAll(over.getOperands())
          .addAll(over.getWindow().partitionKeys)
          .addAll(Lists.transform(over.getWindow().orderKeys, key -> key.left))
          .build();
    } else if (expression instanceof RexFieldAccess access) {
      return List.of(access.getReferenceExpr());
    }
    return expression instanceof RexCall call ? call.getOperands() : List.of();
  }
}
