package dev.tufa.planner.rewrite;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.question.Question;
import dev.tufa.core.question.ValueType;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.explain.Wording;
import dev.tufa.planner.rule.NodeRule;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Lifter;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticFunction;
import dev.tufa.planner.semantic.Shapes;
import dev.tufa.planner.stage.Exchange;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;

/**
 * Turns an INFER into the LLM's expression, if an audit allows it. The call stays behind it in a
 * COALESCE, for the texts on which the expression fails, is NULL or is known to be wrong.
 */
final class InferToExpression extends NodeRule<RelNode> {
  private static final String COALESCE = "coalesce";

  private final Rewriter rewriter;
  private final Exchange exchange;

  InferToExpression(Rewriter rewriter) {
    super(RelNode.class);
    this.rewriter = rewriter;
    this.exchange = rewriter.execution().exchange();
  }

  @Override
  protected Optional<RelNode> apply(RelNode node, RelBuilder builder) {
    if (!(node instanceof Project || node instanceof Filter)
        || Expressions.isCorrelated(node)
        || !Expressions.isReadable(node.getInput(0))) {
      return Optional.empty();
    }
    for (RexNode expression : Expressions.of(node)) {
      for (RexCall call : calls(expression)) {
        Optional<RelNode> rewritten =
            rewriter.takesProposals() ? rewrite(node, expression, call) : Optional.empty();
        if (rewritten.isPresent()) {
          return rewritten;
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Those that give one value, from a classical text, and that are not a rewrite's own remainder.
   */
  private static List<RexCall> calls(RexNode expression) {
    Set<RexNode> remainders =
        Expressions.parts(expression)
            .filter(
                part ->
                    part instanceof RexCall call
                        && call.getOperator().getName().equals(COALESCE)
                        && Formula.isIn(call.getOperands().get(0)))
            .map(part -> Util.last(((RexCall) part).getOperands()))
            .collect(Collectors.toSet());
    return Expressions.parts(expression)
        .filter(part -> SemanticFunction.INFER.isCalledBy(part) && !remainders.contains(part))
        .map(RexCall.class::cast)
        .filter(
            call ->
                Shapes.of(type(call)) instanceof ValueType
                    && MeansFilter.isPlain(call.getOperands().get(0)))
        .distinct()
        .toList();
  }

  private Optional<RelNode> rewrite(RelNode found, RexNode expression, RexCall call) {
    var question =
        new Question.Extract(SemanticFunction.instruction(call), (ValueType) Shapes.of(type(call)));
    RexNode text = call.getOperands().get(0);
    String words = Wording.of(call, found.getInput(0));
    Optional<Formula> proposed =
        texts(found, expression, call).flatMap(texts -> rewriter.formula(question, texts, words));
    if (proposed.isEmpty()
        || !rewriter.attempts().isFirst(getClass(), call, found.getInput(0).getRelDigest())) {
      return Optional.empty();
    }
    RelNode node =
        Expressions.mapInputs(
            found, input -> Expressions.mayVary(input) ? exchange.fixed(input) : input);
    RelBuilder builder = Plans.builder(node.getCluster());
    var lists = new TextLists(exchange, builder);
    Formula formula = typed(proposed.get(), type(call), builder).orNull(builder.getRexBuilder());
    return texts(node, expression, call)
        .filter(texts -> !Expressions.mayVary(texts))
        .flatMap(
            texts ->
                rewriter.test(
                    words,
                    Wording.of(proposed.get().over(text), found.getInput(0)),
                    texts,
                    formula.over(RexInputRef.of(0, texts.getRowType())),
                    rows -> rewriter.trials().expression(question, rows)))
        .map(
            exceptions -> {
              RexBuilder rex = builder.getRexBuilder();
              RexNode value =
                  exceptions.isEmpty()
                      ? formula.over(text)
                      : rex.makeCall(
                          call.getType(),
                          SqlStdOperatorTable.CASE,
                          List.of(
                              lists.isAmong(text, exceptions),
                              rex.makeNullLiteral(call.getType()),
                              formula.over(text)));
              return replace(
                  node,
                  expression,
                  call,
                  lists.call(EngineFunction.Form.CALL, COALESCE, "VARCHAR", List.of(value, call)));
            });
  }

  /** The texts that the call would be asked about, unless they depend on another call's answers. */
  private static Optional<RelNode> texts(RelNode node, RexNode expression, RexCall call) {
    RelNode alone =
        node instanceof Filter
            ? node
            : LogicalProject.create(
                node.getInput(0),
                List.of(),
                List.of(expression),
                List.of("value"),
                node.getVariablesSet());
    List<SemanticColumn> stages =
        Expressions.nodes(Lifter.lift(alone))
            .filter(SemanticColumn.class::isInstance)
            .map(SemanticColumn.class::cast)
            .filter(
                stage ->
                    SemanticFunction.INFER.isCalledBy(stage.expression())
                        && Util.skip(((RexCall) stage.expression()).getOperands())
                            .equals(Util.skip(call.getOperands())))
            .toList();
    if (stages.size() != 1 || !Expressions.isReadable(stages.get(0).getInput())) {
      return Optional.empty();
    }
    return Optional.of(
        Plans.builder(node.getCluster())
            .push(stages.get(0).getInput())
            .project(SemanticFunction.texts((RexCall) stages.get(0).expression()), List.of(), true)
            .build());
  }

  /** INFER gives the text of a value of its type, which is never empty or padded. */
  private Formula typed(Formula formula, String type, RelBuilder builder) {
    var lists = new TextLists(exchange, builder);
    RexNode text = Exchange.asText(builder, Exchange.cast(builder, formula.expression(), type));
    RexNode trimmed = lists.call(EngineFunction.Form.CALL, "trim", "VARCHAR", List.of(text));
    return new Formula(
        Shapes.of(type) == ValueType.VARCHAR
            ? lists.call(
                EngineFunction.Form.CALL,
                "nullif",
                "VARCHAR",
                List.of(trimmed, builder.literal("")))
            : text);
  }

  /** Only within one expression, since another may reach the call on other rows. */
  private static RelNode replace(RelNode node, RexNode expression, RexCall call, RexNode value) {
    RexNode changed =
        expression.accept(
            new RexShuttle() {
              @Override
              public RexNode visitCall(RexCall part) {
                return part.equals(call) ? value : super.visitCall(part);
              }
            });
    if (node instanceof Filter filter) {
      return filter.copy(filter.getTraitSet(), filter.getInput(), changed);
    }
    var project = (Project) node;
    List<RexNode> columns =
        project.getProjects().stream()
            .map(column -> column.equals(expression) ? changed : column)
            .toList();
    return project.copy(project.getTraitSet(), project.getInput(), columns, project.getRowType());
  }

  private static String type(RexCall call) {
    return requireNonNull(RexLiteral.stringValue(SemanticFunction.details(call).get(0)));
  }
}
