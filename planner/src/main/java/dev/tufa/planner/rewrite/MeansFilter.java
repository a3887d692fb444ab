package dev.tufa.planner.rewrite;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.question.Question;
import dev.tufa.operators.Condition;
import dev.tufa.planner.explain.Wording;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.SemanticFunction;
import dev.tufa.planner.stage.Exchange;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;

/**
 * A filter whose semantic conjuncts are all for one cascade, and whose input can be read.
 *
 * @param rows those that pass the classical conjuncts
 * @param conjuncts the semantic ones
 */
record MeansFilter(RelNode rows, List<RexNode> conjuncts) {
  /** Empty if the filter has any other semantic work, or a question that is used elsewhere too. */
  static Optional<MeansFilter> of(Filter filter, Attempts attempts) {
    Map<Boolean, List<RexNode>> conjuncts =
        RelOptUtil.conjunctions(filter.getCondition()).stream()
            .collect(Collectors.partitioningBy(Expressions::needsModel));
    List<RexNode> semantic = requireNonNull(conjuncts.get(true));
    RelNode rows =
        Plans.builder(filter.getCluster())
            .push(filter.getInput())
            .filter(filter.getVariablesSet(), requireNonNull(conjuncts.get(false)))
            .build();
    boolean fits =
        !semantic.isEmpty()
            && !Expressions.isCorrelated(filter)
            && Expressions.isReadable(rows)
            && semantic.stream()
                .flatMap(MeansFilter::leaves)
                .allMatch(leaf -> isPlain(column(leaf)))
            && calls(semantic).stream()
                .map(SemanticFunction::instruction)
                .noneMatch(attempts::isShared);
    return fits ? Optional.of(new MeansFilter(rows, semantic)) : Optional.empty();
  }

  /** The same over rows that cannot change between the test of a rewrite and its use. */
  MeansFilter fixed(Exchange exchange) {
    return Expressions.mayVary(rows) ? new MeansFilter(exchange.fixed(rows), conjuncts) : this;
  }

  /** The MEANS calls of some conjuncts. */
  static List<RexCall> calls(List<RexNode> some) {
    return some.stream()
        .flatMap(MeansFilter::leaves)
        .filter(Expressions::isSemanticCall)
        .map(RexCall.class::cast)
        .distinct()
        .toList();
  }

  /** What some conjuncts read: each call's text, and each classical part's value. */
  static List<RexNode> columns(List<RexNode> some) {
    return some.stream().flatMap(MeansFilter::leaves).map(MeansFilter::column).distinct().toList();
  }

  /** Some conjuncts in the operators' words, over their {@link #columns}. */
  static Condition condition(List<RexNode> some) {
    List<Condition> parts = some.stream().map(part -> condition(part, columns(some))).toList();
    return parts.size() == 1 ? parts.get(0) : new Condition.And(parts);
  }

  static Question.Filter question(RexCall call) {
    return new Question.Filter(SemanticFunction.instruction(call));
  }

  static RexNode text(RexCall call) {
    return call.getOperands().get(0);
  }

  RelNode project(List<RexNode> columns) {
    return builder().project(columns, List.of(), true).build();
  }

  /** The conjuncts as one condition, with a replacement for each call and each classical part. */
  RexNode withLeaves(UnaryOperator<RexNode> replacement) {
    return builder().and(conjuncts.stream().map(part -> withLeaves(part, replacement)).toList());
  }

  /** The filter with a classical predicate in place of some of its conjuncts. */
  RelNode replace(List<RexNode> some, RexNode predicate) {
    RelBuilder builder = builder();
    return builder
        .filter(RexUtil.flatten(builder.getRexBuilder(), predicate))
        .filter(conjuncts.stream().filter(conjunct -> !some.contains(conjunct)).toList())
        .build();
  }

  String spell(List<RexNode> some) {
    return Wording.of(builder().and(some), rows);
  }

  /** One that has the rows on its stack. */
  RelBuilder builder() {
    return Plans.builder(rows.getCluster()).push(rows);
  }

  private RexNode withLeaves(RexNode part, UnaryOperator<RexNode> replacement) {
    if (isLeaf(part)) {
      return replacement.apply(part);
    }
    List<RexNode> operands =
        ((RexCall) part)
            .getOperands().stream().map(operand -> withLeaves(operand, replacement)).toList();
    return switch (part.getKind()) {
      case AND -> builder().and(operands);
      case OR -> builder().or(operands);
      default -> builder().not(operands.get(0));
    };
  }

  private static Condition condition(RexNode part, List<RexNode> columns) {
    if (isLeaf(part)) {
      int column = columns.indexOf(column(part));
      return Expressions.isSemanticCall(part)
          ? new Condition.Means(question((RexCall) part), column)
          : new Condition.Given(column);
    }
    List<Condition> operands =
        ((RexCall) part)
            .getOperands().stream().map(operand -> condition(operand, columns)).toList();
    return switch (part.getKind()) {
      case AND -> new Condition.And(operands);
      case OR -> new Condition.Or(operands);
      default -> new Condition.Not(operands.get(0));
    };
  }

  private static Stream<RexNode> leaves(RexNode part) {
    return isLeaf(part)
        ? Stream.of(part)
        : ((RexCall) part).getOperands().stream().flatMap(MeansFilter::leaves);
  }

  private static boolean isLeaf(RexNode part) {
    return !part.isA(EnumSet.of(SqlKind.AND, SqlKind.OR, SqlKind.NOT))
        || !Expressions.isSemantic(part);
  }

  private static RexNode column(RexNode leaf) {
    return SemanticFunction.MEANS.isCalledBy(leaf) ? text((RexCall) leaf) : leaf;
  }

  /** Whether an expression is classical, and can be evaluated any number of times. */
  static boolean isPlain(RexNode expression) {
    return Expressions.isMovable(expression)
        && !Expressions.contains(
            expression, part -> Expressions.isSemanticCall(part) || part instanceof RexSubQuery);
  }
}
