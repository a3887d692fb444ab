package dev.tufa.operators.bulk;

import dev.tufa.core.question.Answer;
import java.io.Serializable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The answers for one {@link Page}, on their way back into the engine. */
public final class AnswerPage implements Serializable {
  private static final long serialVersionUID = 1L;

  private final long[] numbers;
  private final @Nullable String[] values;
  private final Passing passing;

  /** Of so many of the table's rows, those whose answer is YES. */
  public record Passing(long passed, long rows) implements Serializable {
    public Passing plus(Passing other) {
      return new Passing(passed + other.passed, rows + other.rows);
    }
  }

  public AnswerPage(Page page, IntFunction<Answer> answers) {
    this.numbers = IntStream.range(0, page.size()).mapToLong(page::number).toArray();
    this.values = new String[page.size()];
    long passed = 0;
    long rows = 0;
    for (int row = 0; row < values.length; row++) {
      Answer answer = answers.apply(row);
      values[row] = spell(answer);
      passed += answer.equals(Answer.YES) ? page.weight(row) : 0;
      rows += page.weight(row);
    }
    this.passing = new Passing(passed, rows);
  }

  public Passing passing() {
    return passing;
  }

  public int size() {
    return numbers.length;
  }

  public long number(int row) {
    return numbers[row];
  }

  /** A text that the engine can cast to the answer's type. */
  public @Nullable String value(int row) {
    return values[row];
  }

  /** Any other answer is NULL: a failure is never FALSE. */
  private static @Nullable String spell(Answer answer) {
    if (answer instanceof Answer.Verdict verdict) {
      return Boolean.toString(verdict.holds());
    }
    return answer instanceof Answer.Value value ? value.text() : null;
  }
}
