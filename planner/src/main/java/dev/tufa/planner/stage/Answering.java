package dev.tufa.planner.stage;

import dev.tufa.core.question.Answer;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.Operators;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/**
 * Has the rows of one stage's census decided: on the driver, or where they lie if they are many.
 */
record Answering(
    Execution execution,
    Decisions decisions,
    Scope scope,
    SemanticColumn column,
    Task task,
    double share) {
  /** The census's columns, the count and the answer. */
  RelNode of(Census census) {
    Optional<Object> question =
        execution.exchange().isDistributed() && operators().bulk().isPresent()
            ? task.sharedQuestion()
            : Optional.empty();
    return question.isPresent()
        ? decisions.answered(question.get(), census, this::decide)
        : decide(census).rows();
  }

  private Decisions.Outcome decide(Census census) {
    RelDataType type = column.expression().getType();
    List<String> failed = new ArrayList<>();
    Optional<String> holder =
        task.holder()
            .or(
                () ->
                    census.isBulk() && operators().bulk().isEmpty()
                        ? Optional.of("A materialized view")
                        : Optional.empty());
    if (census.isBulk() && holder.isEmpty()) {
      BulkAnswers answers = task.run(operators().bulk().orElseThrow(), census.bulk(), share);
      answers
          .failures()
          .forEach((row, failure) -> failed.add(checked(row.texts().stream(), failure)));
      return new Decisions.Outcome(census.answered(type, answers.pages()), failed);
    }
    // Even if the rows are few, since one may hold all the texts of a group.
    holder.ifPresent(census::checkRoom);
    if (census.isBulk()) {
      execution.journal().meter().warn(Holding.warning(holder.orElseThrow(), census.size()));
    }
    return new Decisions.Outcome(census.answered(type, rows -> decide(rows, failed)), failed);
  }

  private List<Answer> decide(DistinctRows rows, List<String> failed) {
    List<Answer> answers = task.run(operators(), rows, share);
    IntStream.range(0, rows.size())
        .filter(row -> answers.get(row) instanceof Answer.Failed)
        .forEach(
            row ->
                failed.add(
                    checked(
                        IntStream.range(0, rows.columns()).mapToObj(i -> rows.text(i, row)),
                        answers.get(row))));
    return answers;
  }

  /** A failed row's texts as one, unless the statement cannot do without its answer. */
  private String checked(Stream<@Nullable String> texts, Answer failure) {
    List<String> shown = texts.filter(Objects::nonNull).toList();
    String text = String.join(", ", shown);
    if (SemanticFunction.MATCHES.isCalledBy(column.expression())) {
      scope.checkAnswered(new Pairing(shown.get(0), shown.get(1), failure));
    } else {
      scope.checkAnswered(text, failure);
    }
    return text;
  }

  private Operators operators() {
    return execution.operators().get();
  }
}
