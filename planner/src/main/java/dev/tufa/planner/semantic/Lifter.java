package dev.tufa.planner.semantic;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * Lifts every semantic call out of its expression into a {@link SemanticColumn}, which leaves the
 * rest of the plan classical. It runs last, because Calcite's passes cannot see through that node.
 */
public final class Lifter {
  /** How many nodes ask each of the plan's MEANS questions. */
  private final Multiset<String> askers = HashMultiset.create();

  private Lifter(RelNode plan) {
    // Not Expressions.nodes, which visits once a node that the plan uses twice.
    countAskers(plan);
  }

  public static RelNode lift(RelNode plan) {
    return new Lifter(plan).visit(plan);
  }

  private void countAskers(RelNode node) {
    Expressions.of(node).stream()
        .flatMap(Expressions::parts)
        .filter(SemanticFunction.MEANS::isCalledBy)
        .map(call -> SemanticFunction.instruction((RexCall) call))
        .distinct()
        .forEach(askers::add);
    node.getInputs().forEach(this::countAskers);
    Expressions.subqueries(node).forEach(this::countAskers);
  }

  private RelNode visit(RelNode original) {
    if (!Expressions.needsModel(original)) {
      return original;
    }
    if (original instanceof Join join && Expressions.needsModel(join.getCondition())) {
      return visit(Joins.withConditionInFilter(join));
    }
    RelNode node =
        Expressions.mapSubqueries(Expressions.mapInputs(original, this::visit), this::visit);
    if (Expressions.of(node).stream().noneMatch(Expressions::needsModel)) {
      return node;
    }
    if (node instanceof Filter filter) {
      return lift(filter);
    }
    var project = (Project) node;
    var columns = new Columns(project.getInput(), project.getVariablesSet());
    List<RexNode> values = project.getProjects().stream().map(columns::value).toList();
    return columns.project(values, project.getRowType().getFieldNames());
  }

  /**
   * Classical conjuncts go first, along with a join's MATCHES. The cascade goes after the other
   * calls, so that its promise is about the rows that the filter returns; only the far dearer pairs
   * come later.
   */
  private RelNode lift(Filter filter) {
    RexBuilder rex = filter.getCluster().getRexBuilder();
    Predicate<RexNode> inCascade = cascadeCalls(filter.getCondition());
    List<RexNode> classical = new ArrayList<>();
    List<RexNode> asked = new ArrayList<>();
    List<RexNode> cascade = new ArrayList<>();
    List<RexNode> paired = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
      if (!Expressions.needsModel(conjunct)) {
        classical.add(conjunct);
      } else if (Columns.reaches(conjunct, inCascade)) {
        cascade.add(conjunct);
      } else {
        (Expressions.contains(conjunct, SemanticFunction.MATCHES::isCalledBy) ? paired : asked)
            .add(conjunct);
      }
    }
    var columns = new Columns(filter.getInput(), filter.getVariablesSet());
    Optional<RexNode> match =
        paired.stream()
            .filter(conjunct -> SemanticJoin.canDecide(conjunct, filter.getInput()))
            .findFirst();
    if (match.isPresent() && classical.stream().allMatch(Expressions::isMovable)) {
      paired.remove(match.get());
      columns.join(RexUtil.composeConjunction(rex, classical), (RexCall) match.get());
    } else if (!classical.isEmpty()) {
      columns.filter(RexUtil.composeConjunction(rex, classical));
    }
    asked.forEach(conjunct -> columns.filter(columns.value(conjunct)));
    if (!cascade.isEmpty()) {
      columns.filter(columns.condition(RexUtil.composeConjunction(rex, cascade), inCascade));
    }
    paired.forEach(conjunct -> columns.filter(columns.value(conjunct)));
    return columns.project(
        List.copyOf(rex.identityProjects(filter.getRowType())),
        filter.getRowType().getFieldNames());
  }

  /**
   * The calls that a filter's own cascade may decide. It guesses the condition as a whole, so it
   * cannot take a question whose answers the statement also uses elsewhere.
   */
  private Predicate<RexNode> cascadeCalls(RexNode condition) {
    Set<String> usedAsValues = new HashSet<>();
    collectValueUses(condition, usedAsValues);
    return call -> {
      if (!SemanticFunction.MEANS.isCalledBy(call)) {
        return false;
      }
      String instruction = SemanticFunction.instruction((RexCall) call);
      return askers.count(instruction) == 1 && !usedAsValues.contains(instruction);
    };
  }

  private static void collectValueUses(RexNode condition, Set<String> instructions) {
    if (Columns.isLogic(condition)) {
      ((RexCall) condition).getOperands().forEach(part -> collectValueUses(part, instructions));
    } else {
      Expressions.parts(condition)
          .skip(1)
          .filter(SemanticFunction.MEANS::isCalledBy)
          .forEach(call -> instructions.add(SemanticFunction.instruction((RexCall) call)));
    }
  }
}
