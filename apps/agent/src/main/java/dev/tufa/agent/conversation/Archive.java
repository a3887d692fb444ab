package dev.tufa.agent.conversation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Events;
import dev.tufa.agent.event.Logged;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Bill;
import dev.tufa.core.store.EventLog;
import java.util.List;
import java.util.Optional;

/** Events as rows of the store's log. */
record Archive(EventLog log) {
  void append(String conversation, Logged logged) {
    Event event = logged.event();
    ObjectNode json = Events.json(event);
    Bill bill = Events.bill(event);
    String sql = "";
    String error = "";
    if (event instanceof Event.Result result) {
      sql = result.outcome().sql();
      error = result.outcome().error();
    } else if (event instanceof Event.Failed failed) {
      error = failed.message();
    }
    log.append(
        conversation,
        logged.sequence() - 1,
        new EventLog.Entry(
            logged.time(),
            json.path("kind").asText(),
            unlessEmpty(json.path("tool").asText()),
            unlessEmpty(sql),
            bill.tokens(),
            bill.dollars(),
            unlessEmpty(error),
            json.toString()));
  }

  List<Logged> read(String conversation, long after) {
    return log.read(conversation, after).stream()
        .map(row -> new Logged(row.sequence(), row.entry().time(), Events.read(row.entry().body())))
        .toList();
  }

  boolean has(String conversation) {
    return !log.read(conversation, 0).isEmpty();
  }

  List<Heading> headings() {
    return log.conversations().stream()
        .map(each -> new Heading(each.conversation(), title(each.first()), each.updated()))
        .toList();
  }

  /** One conversation that cannot be read must not hide the others. */
  private static String title(EventLog.Entry first) {
    try {
      return Events.read(first.body()) instanceof Event.Asked asked ? asked.question() : "";
    } catch (TufaException e) {
      return e.getMessage();
    }
  }

  private static Optional<String> unlessEmpty(String text) {
    return Optional.of(text).filter(given -> !given.isEmpty());
  }
}
