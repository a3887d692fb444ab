package dev.tufa.agent.conversation;

import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Logged;
import dev.tufa.wiring.Parts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The events of every conversation, in memory. */
final class Archive {
  private final Map<String, List<Logged>> logs = new HashMap<>();

  Archive(Parts parts) {}

  synchronized void append(String conversation, Logged logged) {
    logs.computeIfAbsent(conversation, id -> new ArrayList<>()).add(logged);
  }

  synchronized List<Logged> read(String conversation, long after) {
    return logs.getOrDefault(conversation, List.of()).stream().skip(after).toList();
  }

  synchronized boolean has(String conversation) {
    return logs.containsKey(conversation);
  }

  synchronized List<Heading> headings() {
    return logs.entrySet().stream()
        .map(
            log ->
                new Heading(
                    log.getKey(),
                    ((Event.Asked) log.getValue().get(0).event()).question(),
                    log.getValue().get(log.getValue().size() - 1).time()))
        .sorted(Comparator.comparing(Heading::updated).reversed())
        .toList();
  }
}
