package dev.tufa.agent.conversation;

import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Logged;
import dev.tufa.agent.event.ToolCall;
import dev.tufa.core.store.EventLog;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** The log of the conversation that this thread drives. An event is stored before it is heard. */
final class Journal {
  private final Archive archive;
  private final String conversation;
  private final Clock clock;
  private final Listener listener;
  private final List<Logged> events;
  private final int readBack;

  Journal(Archive archive, String conversation, Clock clock, Listener listener) {
    this.archive = archive;
    this.conversation = conversation;
    this.clock = clock;
    this.listener = listener;
    this.events = new ArrayList<>(archive.read(conversation, 0));
    this.readBack = events.size();
  }

  void append(Event event) {
    var logged =
        new Logged(events.size() + 1L, clock.instant().truncatedTo(ChronoUnit.MILLIS), event);
    archive.append(conversation, logged);
    events.add(logged);
    listener.event(logged);
  }

  /** Whether the log would keep this text with a part of it hidden. */
  boolean hides(String text) {
    return archive.log().hides(text);
  }

  /** Whether a call is known only from the log, which may have hidden a part of it. */
  boolean mayHaveAltered(ToolCall call) {
    return call.arguments().contains(EventLog.HIDDEN)
        && State.all(events.subList(0, readBack), Event.Turn.class)
            .anyMatch(turn -> turn.calls().contains(call));
  }

  List<Logged> events() {
    return List.copyOf(events);
  }

  State state() {
    return State.of(events);
  }
}
