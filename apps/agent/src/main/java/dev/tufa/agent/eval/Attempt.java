package dev.tufa.agent.eval;

import dev.tufa.agent.event.Event;
import dev.tufa.core.meter.Bill;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One conversation about one question, marked.
 *
 * @param said its final value, or else its reply or why it has none
 */
public record Attempt(Question question, Mark mark, String said, List<Call> calls, Bill bill) {
  /** How an attempt went. */
  public enum Mark {
    PASSED("passed"),
    WRONG("wrong answer"),
    UNMARKED("no final answer"),
    STEPS("out of steps"),
    BUDGET("out of budget"),
    TIME("out of time"),
    ERROR("error");

    private final String words;

    Mark(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }
  }

  /** A tool call in the model's turn of this number. Its error is empty if it had none. */
  public record Call(String tool, int step, String error) {}

  static Attempt of(Question question, List<Event> events, Event.Ending ending) {
    Bill bill = ending.evidence().bill();
    if (ending instanceof Event.Failed failed) {
      return new Attempt(question, mark(failed.cause()), failed.message(), calls(events), bill);
    }
    String reply = ((Event.Answered) ending).text();
    Optional<String> value = FinalAnswer.in(reply);
    Mark mark =
        value
            .map(given -> question.expected().accepts(given) ? Mark.PASSED : Mark.WRONG)
            .orElse(Mark.UNMARKED);
    return new Attempt(question, mark, value.orElse(reply), calls(events), bill);
  }

  boolean passed() {
    return mark == Mark.PASSED;
  }

  private static Mark mark(Event.Cause cause) {
    return switch (cause) {
      case STEPS -> Mark.STEPS;
      case BUDGET -> Mark.BUDGET;
      case TIME -> Mark.TIME;
      case ERROR, STOPPED -> Mark.ERROR;
    };
  }

  private static List<Call> calls(List<Event> events) {
    List<Call> calls = new ArrayList<>();
    int step = 0;
    for (Event event : events) {
      if (event instanceof Event.Turn) {
        step++;
      } else if (event instanceof Event.Result result) {
        calls.add(new Call(result.tool(), step, result.outcome().error()));
      }
    }
    return calls;
  }
}
