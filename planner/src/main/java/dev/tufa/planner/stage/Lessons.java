package dev.tufa.planner.stage;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.ValueType;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;

/** TEACH and FORGET. Each is planned as a query whose first column is the semantic call. */
public record Lessons(
    Workspace workspace, UnaryOperator<RelNode> runner, Supplier<AnswerStore> store) {
  private static final int SHOWN = 60;

  /** Saves the answers in the plan's second column, all or none; returns for how many texts. */
  public long teach(RelNode plan) {
    RexCall call = call(plan, 2);
    if (!SemanticFunction.of(call).judges()) {
      throw invalid("TEACH takes one MEANS, MATCHES, CLASSIFY, INFER or SCORE.");
    }
    Question question = question(call);
    var project = (Project) plan;
    RelBuilder builder = Plans.builder(plan.getCluster()).push(project.getInput());
    RexNode given = project.getProjects().get(1);
    if (question instanceof Question.Structure) {
      given =
          Exchange.cast(
              builder,
              Exchange.cast(
                  builder,
                  given,
                  requireNonNull(RexLiteral.stringValue(SemanticFunction.details(call).get(0)))),
              "JSON");
    }
    builder.project(
        Iterables.concat(SemanticFunction.texts(call), List.of(Exchange.asText(builder, given))),
        List.of(),
        true,
        project.getVariablesSet());
    // A row with no answer is one that nobody has checked.
    builder.filter(builder.fields().stream().map(builder::isNotNull).toList());

    Map<Fingerprint, Answer> answers = new HashMap<>();
    try (Rows rows = workspace.query(runner.apply(builder.build()))) {
      while (rows.next()) {
        List<String> row =
            IntStream.range(0, rows.columns().size())
                .mapToObj(i -> String.valueOf(rows.get(i)))
                .toList();
        Answer answer = answer(question, Util.last(row));
        Answer earlier =
            answers.put(
                Util.skipLast(row).stream()
                    .map(Fingerprint::of)
                    .reduce(Fingerprint::then)
                    .orElseThrow(),
                answer);
        if (earlier != null && !earlier.equals(answer)) {
          throw invalid(
              "Nothing was taught: '%s' has two different answers. Keep one."
                  .formatted(Ascii.truncate(row.get(0), SHOWN, "...")));
        }
      }
    }
    store.get().teach(question, answers);
    return answers.size();
  }

  /** Deletes all that is stored for a question; returns how many answers that was. */
  public long forget(RelNode plan) {
    if (SemanticFunction.RESOLVE.isCalledBy(call(plan, 1))) {
      throw invalid(
          "RESOLVE shares its answers with MATCHES. To delete those of both, write FORGET a MATCHES b, with any instruction after USING.");
    }
    Question question = question(call(plan, 1));
    List<Question> stored = new ArrayList<>(List.of(question, new Question.Reason(question)));
    if (question instanceof Question.Filter) {
      stored.add(new Question.Lean(question.instruction()));
    }
    // Proposals are no answers to the question, so they are not counted.
    store.get().forget(new Question.Rewrite(question));
    if (question instanceof Question.Match) {
      store.get().forget(new Question.Decompose(question.instruction()));
    }
    return stored.stream().mapToLong(store.get()::forget).sum();
  }

  private static RexCall call(RelNode plan, int columns) {
    RexNode first =
        plan instanceof Project project && project.getProjects().size() == columns
            ? project.getProjects().get(0)
            : null;
    while (first instanceof RexCall cast
        && cast.getOperator() instanceof EngineFunction function
        && function.form() == EngineFunction.Form.CAST) {
      first = cast.getOperands().get(0);
    }
    if (first == null || !Expressions.isSemanticCall(first)) {
      throw invalid(
          "Write TEACH body MEANS '...' AS verdict FROM checked, or FORGET body MEANS '...', with one semantic call and no NOT, ORDER BY or LIMIT.");
    }
    return (RexCall) first;
  }

  private Question question(RexCall call) {
    return new Questions(labels -> Labels.read(runner.apply(labels), workspace)).of(call);
  }

  private static Answer answer(Question question, String given) {
    Optional<Answer> answer;
    String expected;
    if (question instanceof Question.Classify classify) {
      List<String> names = classify.labels().stream().map(Label::name).toList();
      answer =
          (names.contains(given)
                  ? Optional.of(given)
                  : names.stream().filter(given.strip()::equalsIgnoreCase).findFirst())
              .map(Answer.Value::new);
      expected = "one of the labels " + Names.list(names);
    } else if (question instanceof Question.Extract extract) {
      answer = extract.type().canonical(given).map(Answer.Value::new);
      expected = "of the type " + extract.type();
    } else if (question instanceof Question.Score) {
      answer =
          ValueType.DOUBLE
              .canonical(given)
              .filter(score -> Double.parseDouble(score) >= 0 && Double.parseDouble(score) <= 1)
              .map(Answer.Value::new);
      expected = "a number from 0 to 1";
    } else if (question instanceof Question.Structure) {
      return new Answer.Value(given);
    } else {
      answer =
          ValueType.BOOLEAN
              .canonical(given.replaceFirst("^1$", "true").replaceFirst("^0$", "false"))
              .map(verdict -> Answer.of(Boolean.parseBoolean(verdict)));
      expected = "true or false";
    }
    return answer.orElseThrow(
        () ->
            invalid(
                "Nothing was taught: '%s' is not %s. Correct it, or make it NULL."
                    .formatted(Ascii.truncate(given, SHOWN, "..."), expected)));
  }

  private static TufaException invalid(String message) {
    return new TufaException(ErrorCode.INVALID_QUERY, message);
  }
}
