package dev.tufa.planner.stage;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import dev.tufa.planner.sample.SampleTexts;
import dev.tufa.planner.semantic.SemanticFunction;
import dev.tufa.planner.semantic.Shapes;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/** Reads the question out of a semantic call. */
public record Questions(Function<RelNode, List<Label>> labelsOf) {
  /** For WHY, it is the question that WHY is about. */
  Question of(RexCall call) {
    String instruction = SemanticFunction.instruction(call);
    List<RexNode> details = SemanticFunction.details(call);
    return switch (SemanticFunction.of(call).job()) {
      case MEANS -> new Question.Filter(instruction);
      case MATCHES, RESOLVE -> new Question.Match(instruction);
      case CLASSIFY -> new Question.Classify(instruction, Labels.distinct(labels(details)));
      case CLUSTER -> new Question.NameGroup(instruction);
      case INFER ->
          shape(details) instanceof ValueType type
              ? new Question.Extract(instruction, type)
              : new Question.Structure(instruction, shape(details));
      case SCORE, TOP_SCORE -> new Question.Score(instruction);
      case SUMMARIZE -> new Question.Summarize(instruction);
      case ACQUIRE -> new Question.Acquire(instruction, (Shape.RowOf) shape(details));
      case ESTIMATE_COUNT -> SampleTexts.firstQuestion(call);
      case COMPLETE -> new Question.Complete();
      case SIMILARITY, TOP_SIMILARITY ->
          throw new TufaException(
              ErrorCode.INVALID_QUERY, "SIMILARITY asks no question, so nothing is stored for it.");
    };
  }

  private List<Label> labels(List<RexNode> details) {
    return details.get(0) instanceof RexSubQuery query
        ? labelsOf.apply(query.rel)
        : details.stream()
            .map(label -> new Label(requireNonNull(RexLiteral.stringValue(label)), ""))
            .toList();
  }

  private static Shape shape(List<RexNode> details) {
    return Shapes.of(requireNonNull(RexLiteral.stringValue(details.get(0))));
  }
}
