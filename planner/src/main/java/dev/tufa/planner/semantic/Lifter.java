package dev.tufa.planner.semantic;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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
  /** The instructions of the MEANS questions whose answers are used in more than one place. */
  private final Set<String> shared;

  private Lifter(Set<String> shared) {
    this.shared = shared;
  }

  public static RelNode lift(RelNode plan) {
    return lift(plan, sharedQuestions(plan));
  }

  /** For a part of a statement, with the shared questions of the whole. */
  public static RelNode lift(RelNode plan, Set<String> sharedQuestions) {
    return new Lifter(sharedQuestions).visit(plan);
  }

  public static Set<String> sharedQuestions(RelNode plan) {
    Multiset<String> askers = HashMultiset.create();
    countAskers(plan, askers);
    return askers.stream()
        .filter(question -> askers.count(question) > 1)
        .collect(Collectors.toSet());
  }

  /** The instructions of all the MEANS questions. */
  public static Set<String> questions(RelNode plan) {
    Multiset<String> askers = HashMultiset.create();
    countAskers(plan, askers);
    return askers.elementSet();
  }

  /** Whether a filter's conjunct is one for its cascade, if its questions are not shared. */
  public static boolean isCascade(RexNode conjunct) {
    return Columns.reaches(conjunct, SemanticFunction.MEANS::isCalledBy);
  }

  /** Not by {@link Expressions#nodes}, which visits once a node that the plan uses twice. */
  private static void countAskers(RelNode node, Multiset<String> askers) {
    Expressions.of(node).stream()
        .flatMap(Expressions::parts)
        .filter(SemanticFunction.MEANS::isCalledBy)
        .map(call -> SemanticFunction.instruction((RexCall) call))
        .distinct()
        .forEach(askers::add);
    Iterables.concat(node.getInputs(), Expressions.subqueries(node))
        .forEach(child -> countAskers(child, askers));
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
        (Expressions.hasMatches(conjunct) ? paired : asked).add(conjunct);
      }
    }
    var columns = new Columns(filter.getInput(), filter.getVariablesSet());
    Optional<SemanticJoin> join = SemanticJoin.of(filter);
    if (join.isPresent()) {
      paired.remove(join.get().match());
      columns.join(join.get().classical(), join.get().match());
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
      return !shared.contains(instruction) && !usedAsValues.contains(instruction);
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
