package dev.tufa.agent.conversation;

import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Evidence;
import dev.tufa.agent.event.Logged;
import dev.tufa.agent.event.ToolCall;
import dev.tufa.agent.tool.Outcome;
import dev.tufa.core.meter.Bill;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a conversation stands, which follows from its events alone.
 *
 * @param open the question that has not ended
 * @param turn the model's last for that question
 * @param pending its calls that have no result, in order
 * @param emptyTurns how many turns in a row had neither an answer nor a call that could run
 * @param inDoubt whether a change was interrupted, and no person has approved one since
 */
record State(
    Optional<Event.Asked> open,
    boolean recalled,
    Optional<Event.Turn> turn,
    List<Pending> pending,
    Evidence evidence,
    int emptyTurns,
    boolean inDoubt) {
  /** The error of a change that had started when its process died. */
  static final String INTERRUPTED =
      "Tufa was interrupted while it ran this change, which may or may not have been made. It was not run again. Look whether it was made before you try again.";

  /** A call, and the last that was logged of it. */
  record Pending(ToolCall call, Logged last) {}

  static State of(List<Logged> log) {
    var fold = new Fold();
    log.forEach(fold::add);
    return fold.state();
  }

  static boolean answers(Event.Turn turn) {
    return turn.calls().isEmpty() && !turn.cutOff() && !turn.text().isBlank();
  }

  static <T extends Event> Stream<T> all(List<Logged> log, Class<T> kind) {
    return log.stream().map(Logged::event).filter(kind::isInstance).map(kind::cast);
  }

  private static final class Fold {
    private final Map<String, Pending> pending = new LinkedHashMap<>();
    private final Map<String, Boolean> changes = new HashMap<>();
    private final List<Evidence.Statement> statements = new ArrayList<>();
    private Optional<Event.Asked> open = Optional.empty();
    private Optional<Event.Turn> turn = Optional.empty();
    private Bill bill = Bill.NONE;
    private int steps;
    private int emptyTurns;
    private boolean recalled;
    private boolean inDoubt;

    void add(Logged logged) {
      Event event = logged.event();
      if (event instanceof Event.Asked asked) {
        begin(asked);
      } else if (event instanceof Event.Recalled) {
        recalled = true;
      } else if (event instanceof Event.Turn said) {
        turn = Optional.of(said);
        steps++;
        bill = bill.plus(said.bill());
        emptyTurns =
            answers(said) || !(said.cutOff() || said.calls().isEmpty()) ? 0 : emptyTurns + 1;
        said.calls().forEach(call -> pending.put(call.id(), new Pending(call, logged)));
      } else if (event instanceof Event.Held held) {
        changes.put(held.call(), held.change());
        note(held.call(), logged);
      } else if (event instanceof Event.Decided decided) {
        inDoubt &= !(decided.approved() && changes.getOrDefault(decided.call(), false));
        note(decided.call(), logged);
      } else if (event instanceof Event.Started started) {
        note(started.call(), logged);
      } else if (event instanceof Event.Result result) {
        pending.remove(result.call());
        add(result.outcome());
      } else if (event instanceof Event.Compacted compacted) {
        bill = bill.plus(compacted.bill());
      } else {
        open = Optional.empty();
      }
    }

    private void begin(Event.Asked asked) {
      open = Optional.of(asked);
      turn = Optional.empty();
      recalled = false;
      statements.clear();
      bill = Bill.NONE;
      steps = 0;
      emptyTurns = 0;
    }

    private void add(Outcome outcome) {
      bill = bill.plus(outcome.bill());
      inDoubt |= outcome.error().equals(INTERRUPTED);
      if (!outcome.failed() && !outcome.sql().isEmpty()) {
        statements.add(
            new Evidence.Statement(
                outcome.sql(), outcome.cost(), outcome.promises(), outcome.warnings()));
      }
    }

    private void note(String call, Logged logged) {
      pending.computeIfPresent(call, (id, before) -> new Pending(before.call(), logged));
    }

    State state() {
      return new State(
          open,
          recalled,
          turn,
          List.copyOf(pending.values()),
          new Evidence(List.copyOf(statements), bill, steps),
          emptyTurns,
          inDoubt);
    }
  }
}
