package dev.tufa.agent.conversation;

import dev.tufa.agent.event.Approval;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.ToolCall;
import dev.tufa.agent.tool.Call;
import dev.tufa.agent.tool.Outcome;
import dev.tufa.agent.tool.Toolbox;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Bill;
import dev.tufa.planner.Session;
import dev.tufa.planner.parse.Statement;
import java.util.List;

/** Takes a call through its approval to its result, one logged step at a time. */
record Hands(
    Session session,
    Toolbox toolbox,
    Limits limits,
    Purse purse,
    Journal journal,
    Control control,
    Listener listener) {
  private static final String DOUBT =
      "-- An earlier change was interrupted, and may have been made. This one could repeat it.\n";
  private static final String ALTERED =
      "Tufa was interrupted, and did not run this call: its *** may stand for a key or a password, which is never stored. If so, do not run it with the stars; tell the person to ask again.";
  private static final String UNSHOWABLE =
      "This call was not run. A part of it looks like a key or a password, so it cannot be shown in full. Write it without that part.";

  void advance(Event.Asked asked, State state) {
    State.Pending pending = state.pending().get(0);
    ToolCall made = pending.call();
    Event last = pending.last().event();
    Call call = toolbox.prepare(made.tool(), made.arguments());
    if (last instanceof Event.Turn turn && turn.cutOff()) {
      refuse(made, call, "Your reply was cut off, so its calls were not run. Make a shorter one.");
    } else if (last instanceof Event.Started started && started.change()) {
      refuse(made, call, State.INTERRUPTED);
    } else if (last instanceof Event.Decided decided && !decided.approved()) {
      String reason = decided.reason().isBlank() ? "" : " Their reason: " + decided.reason();
      refuse(made, call, "The person denied this call, and it was not run." + reason);
    } else if (journal.mayHaveAltered(made)) {
      refuse(made, call, ALTERED);
    } else if (asked.sqlOnly() && !made.tool().equals("catalog")) {
      finish(made, checked(made, call));
    } else if ((call.isChange() || asked.approval() == Approval.ALWAYS)
        && journal.hides(call.shown())) {
      // Whoever reads it from the log would approve, or audit, less than what runs.
      refuse(made, call, UNSHOWABLE);
    } else if (last instanceof Event.Held) {
      await(made, () -> listener.event(pending.last()));
    } else if (last instanceof Event.Turn
        && (asked.approval().holds(call.isChange()) || (state.inDoubt() && call.isChange()))) {
      String shown = (state.inDoubt() && call.isChange() ? DOUBT : "") + call.shown();
      await(
          made,
          () -> journal.append(new Event.Held(made.id(), made.tool(), shown, call.isChange())));
    } else {
      run(made, call, state);
    }
  }

  private void await(ToolCall made, Runnable announce) {
    control.awaitDecision(made.id(), limits.approval(), announce, journal::append);
  }

  private void run(ToolCall made, Call call, State state) {
    control.within(
        limits.call(),
        "A call of the tool " + made.tool(),
        cancellation -> {
          journal.append(new Event.Started(made.id(), made.tool(), call.shown(), call.isChange()));
          return call.run(purse.left(state.evidence().bill()), cancellation, listener::progress);
        },
        outcome -> finish(made, outcome));
  }

  /** What a statement gives when none may run: its error, or word that it has none. */
  private Outcome checked(ToolCall made, Call call) {
    if (call.sql().isEmpty() || made.tool().equals("remember")) {
      return Outcome.refused(
          "",
          "Nothing is run or stored for this question. Pass your statement to query or change.");
    }
    try {
      Statement statement = session.parse(call.sql());
      if (statement instanceof Statement.Assignment || statement instanceof Statement.Reset) {
        return Outcome.refused(call.sql(), "That answers no question. Give a setting as a hint.");
      }
      session.describe(call.sql());
    } catch (TufaException e) {
      return Outcome.refused(call.sql(), e.getMessage());
    }
    return new Outcome(
        "{\"checked\":\"It has no error, and was not run. If it answers the question, reply with no tool call.\"}",
        "",
        call.sql(),
        Bill.NONE,
        "not run",
        List.of(),
        List.of(),
        null,
        null);
  }

  private void refuse(ToolCall made, Call call, String reason) {
    finish(made, Outcome.refused(call.sql(), reason));
  }

  private void finish(ToolCall made, Outcome outcome) {
    journal.append(new Event.Result(made.id(), made.tool(), outcome));
  }
}
