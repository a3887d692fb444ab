package dev.tufa.agent.conversation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Evidence;
import dev.tufa.agent.tool.Declaration;
import dev.tufa.agent.tool.Outcome;
import dev.tufa.agent.tool.Toolbox;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.store.DailyBudget;
import dev.tufa.cost.Prices;
import dev.tufa.models.talk.Speaker;
import dev.tufa.planner.Session;
import java.time.LocalDate;
import java.util.List;

/**
 * Answers the open question. Each pass reads the state and logs what comes next, so it can start
 * anywhere.
 */
final class Loop {
  private static final int MOST_EMPTY_TURNS = 3;

  private final Means means;
  private final Journal journal;
  private final Control control;
  private final Listener listener;
  private final Session session;
  private final Toolbox toolbox;
  private final Voice voice;
  private final Hands hands;

  Loop(Means means, String conversation, Journal journal, Control control, Listener listener) {
    this.means = means;
    this.journal = journal;
    this.control = control;
    this.listener = listener;
    Speaker speaker = means.speaker().get();
    var purse =
        new Purse(
            means.settings().budget(),
            DailyBudget.of(means.settings(), means.parts().store()),
            Prices.of(means.settings(), speaker.profile()));
    session = means.parts().newSession(conversation);
    toolbox = new Toolbox(session, means.settings().writable());
    voice = new Voice(speaker, means.limits(), purse, journal, control);
    hands = new Hands(session, toolbox, means.limits(), purse, journal, control, listener);
  }

  Event.Ending run() {
    try {
      for (State state = journal.state(); state.open().isPresent(); state = journal.state()) {
        advance(state.open().get(), state);
      }
    } catch (Halt halt) {
      fail(journal, halt);
    } catch (TufaException e) {
      fail(
          journal,
          e.code() == ErrorCode.CANCELLED
              ? Halt.stopped()
              : new Halt(Event.Cause.ERROR, e.getMessage()));
    }
    return (Event.Ending) requireNonNull(Iterables.getLast(journal.events())).event();
  }

  private void advance(Event.Asked asked, State state) {
    control.checkNotStopped();
    if (!state.recalled()) {
      control.within(
          means.limits().call(),
          "Recalling memories",
          cancellation ->
              new Recall(means.parts().memories(), session)
                  .about(asked.question(), listener::progress, cancellation),
          journal::append);
    } else if (!state.pending().isEmpty()) {
      hands.advance(asked, state);
    } else if (state.turn().filter(State::answers).isPresent()) {
      journal.append(answer(asked, state.turn().get().text(), state.evidence()));
    } else if (state.evidence().steps() >= means.limits().steps()) {
      throw new Halt(
          Event.Cause.STEPS,
          "The model took %s and has no answer yet. Ask it to go on, or narrow the question."
              .formatted(Figures.count(state.evidence().steps(), "step")));
    } else if (state.emptyTurns() >= MOST_EMPTY_TURNS) {
      throw new Halt(
          Event.Cause.ERROR,
          "The model's last %d replies were empty or cut off. Ask again, or name a stronger model in the setting llm."
              .formatted(MOST_EMPTY_TURNS));
    } else {
      voice.advance(
          Prompts.system(LocalDate.now(means.clock()), asked.sqlOnly()),
          Lists.transform(toolbox.declarations(), Declaration::specification),
          listener::words);
    }
  }

  private static Event.Answered answer(Event.Asked asked, String text, Evidence evidence) {
    if (!asked.sqlOnly()) {
      return new Event.Answered(text, evidence);
    } else if (evidence.statements().isEmpty()) {
      throw new Halt(
          Event.Cause.ERROR, "The model gave no valid SQL. Reword the question. It said: " + text);
    }
    Evidence.Statement last = requireNonNull(Iterables.getLast(evidence.statements()));
    return new Event.Answered(
        last.sql(), new Evidence(List.of(last), evidence.bill(), evidence.steps()));
  }

  /** Ends any open question, giving each call a result, as providers demand of a history. */
  static void fail(Journal journal, Halt halt) {
    if (journal.state().open().isEmpty()) {
      return;
    }
    for (State.Pending pending : journal.state().pending()) {
      String reason =
          pending.last().event() instanceof Event.Started started && started.change()
              ? State.INTERRUPTED
              : "The question ended before this call had run.";
      String sql = pending.call().json().map(json -> json.path("sql").asText()).orElse("");
      journal.append(
          new Event.Result(
              pending.call().id(), pending.call().tool(), Outcome.refused(sql, reason)));
    }
    journal.append(new Event.Failed(halt.cause(), halt.getMessage(), journal.state().evidence()));
  }
}
