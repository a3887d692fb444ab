package dev.tufa.operators.forecast;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.Input;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Hands an operator's result on, and tells the {@link History} of it. */
public final class Recorder {
  /** For a pilot, whose few rows would pass for a finished job. */
  public static final Recorder NONE = new Recorder(Optional.empty());

  private final Optional<History> history;

  private Recorder(Optional<History> history) {
    this.history = history;
  }

  public static Recorder of(StatementContext context) {
    return new Recorder(Optional.of(new History(context)));
  }

  /** The same in another context of the statement. */
  public Recorder within(StatementContext other) {
    return history.isEmpty() ? NONE : of(other);
  }

  /** For a job whose result is kept as a stage. Its selectivity is the share of YES. */
  public List<Answer> stage(Work work, DistinctRows input, double share, List<Answer> answers) {
    long passed = input.weight(row -> answers.get(row).equals(Answer.YES));
    double selectivity = (double) passed / (double) Math.max(1, input.weight(row -> true));
    note(work, List.of(input), share, selectivity, answers.stream());
    return answers;
  }

  /** The same for rows that stay with the workers. */
  public BulkAnswers stage(Work work, BulkRows input, double share, BulkAnswers answers) {
    AnswerPage.Passing passing =
        answers.pages().fold(AnswerPage::passing, AnswerPage.Passing::plus);
    double selectivity = (double) passing.passed() / (double) Math.max(1, passing.rows());
    note(work, List.of(input), share, selectivity, answers.failures().values().stream());
    return answers;
  }

  /** For a job of which only the answers are kept. */
  public List<Answer> asked(Question question, List<Answer> answers) {
    history.ifPresent(kept -> kept.ran(Work.of(question), answers.size(), 1));
    return answers;
  }

  public BulkAnswers asked(Question question, BulkRows input, BulkAnswers answers) {
    history.ifPresent(kept -> kept.ran(Work.of(question), input.size(), 1));
    return answers;
  }

  public Answer acquired(Question.Acquire question, Answer rows) {
    note(Work.of(question), List.of(), 1, 1, Stream.of(rows));
    return rows;
  }

  public List<Answer> summarized(
      Question.Summarize question, List<List<String>> groups, List<Answer> answers) {
    DistinctRows texts = Summarizing.input(groups.stream().flatMap(List::stream), groups.size());
    note(Work.of(question), List.of(texts), 1, 1, answers.stream());
    return answers;
  }

  public List<Pairing> joined(
      Question.Match question, JoinInput input, double share, List<Pairing> pairs) {
    if (input instanceof JoinInput.InBulk bulk) {
      double each = (double) pairs.size() / bulk.left().size();
      note(
          Work.join(question),
          bulk.engine().asForecast(),
          share,
          each,
          pairs.stream().map(Pairing::answer));
      return pairs;
    }
    List<DistinctRows> inputs =
        input instanceof JoinInput.InBlocks sides
            ? List.of(sides.left().rows(), sides.right().rows())
            : List.of(((JoinInput.Listed) input).pairs());
    double matches = (double) pairs.size() / Math.max(1, inputs.get(0).texts(0).size());
    note(Work.join(question), inputs, share, matches, pairs.stream().map(Pairing::answer));
    return pairs;
  }

  /** What the model failed on is asked again by the next run. */
  private void note(
      Work work,
      List<? extends Input> inputs,
      double share,
      double selectivity,
      Stream<Answer> answers) {
    if (history.isEmpty()) {
      return;
    }
    if (answers.anyMatch(Answer.Failed.class::isInstance)) {
      history.get().ran(work, inputs.get(0).size(), selectivity);
    } else {
      history.get().finished(work, inputs, share, selectivity);
    }
  }
}
