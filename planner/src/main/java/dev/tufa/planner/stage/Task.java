package dev.tufa.planner.stage;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.ValueType;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.Operators;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/** What one stage asks, in the words of the {@link Operators}. */
final class Task {
  private final SemanticColumn column;
  private final List<Integer> columns;
  private final Function<RelNode, List<Label>> labelsOf;

  Task(SemanticColumn column, Function<RelNode, List<Label>> labelsOf) {
    this.column = column;
    this.labelsOf = labelsOf;
    this.columns =
        column.use() == SemanticColumn.Use.CONDITION
            ? RelOptUtil.InputFinder.bits(column.expression()).asList()
            : SemanticFunction.texts((RexCall) column.expression()).stream()
                .map(text -> ((RexInputRef) text).getIndex())
                .toList();
  }

  /** The columns of the stage's input that the answer depends on. */
  List<Integer> columns() {
    return columns;
  }

  List<Answer> run(Operators operators, DistinctRows input, double share) {
    var call = (RexCall) column.expression();
    if (column.use() == SemanticColumn.Use.CONDITION) {
      return operators.filter(condition(call), input, share);
    }
    String instruction = SemanticFunction.instruction(call);
    List<RexNode> details = SemanticFunction.details(call);
    if (SemanticFunction.MEANS.isCalledBy(call)) {
      return operators.sharedFilter(new Question.Filter(instruction), input, share);
    } else if (SemanticFunction.MATCHES.isCalledBy(call)) {
      return operators.match(new Question.Match(instruction), input);
    } else if (SemanticFunction.INFER.isCalledBy(call)) {
      return operators.askEach(
          new Question.Extract(
              instruction, ValueType.valueOf(RexLiteral.stringValue(details.get(0)))),
          input);
    }
    List<Label> labels =
        details.get(0) instanceof RexSubQuery query
            ? labelsOf.apply(query.rel)
            : details.stream()
                .map(label -> new Label(requireNonNull(RexLiteral.stringValue(label)), ""))
                .toList();
    return operators.askEach(new Question.Classify(instruction, Labels.distinct(labels)), input);
  }

  private Condition condition(RexNode part) {
    if (part instanceof RexInputRef given) {
      return new Condition.Given(columns.indexOf(given.getIndex()));
    }
    var call = (RexCall) part;
    return switch (call.getKind()) {
      case NOT -> new Condition.Not(condition(call.getOperands().get(0)));
      case AND -> new Condition.And(call.getOperands().stream().map(this::condition).toList());
      case OR -> new Condition.Or(call.getOperands().stream().map(this::condition).toList());
      default ->
          new Condition.Means(
              new Question.Filter(SemanticFunction.instruction(call)),
              columns.indexOf(((RexInputRef) call.getOperands().get(0)).getIndex()));
    };
  }
}
