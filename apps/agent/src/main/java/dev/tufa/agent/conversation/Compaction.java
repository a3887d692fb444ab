package dev.tufa.agent.conversation;

import static java.util.stream.Collectors.joining;

import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Events;
import dev.tufa.agent.event.Logged;
import dev.tufa.cost.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The old part of a history, which is to be summarised.
 *
 * @param through the last sequence number that the summary will stand for
 * @param lines who said what, in order
 */
record Compaction(long through, List<Map.Entry<String, String>> lines) {
  private static final int SHORTEST_LINE = 40;

  /**
   * Leaves the latest events, up to so many tokens. It cuts only before a question or a turn, so no
   * call is parted from its result. It gives nothing if no turn would be summarised.
   */
  static Optional<Compaction> of(History history, long kept) {
    List<Logged> recent = history.recent();
    int firstTurn = 0;
    while (firstTurn < recent.size() && !(recent.get(firstTurn).event() instanceof Event.Turn)) {
      firstTurn++;
    }
    if (firstTurn == recent.size()) {
      return Optional.empty();
    }
    int cut = recent.size();
    long tokens = 0;
    for (int i = recent.size() - 1; i > firstTurn; i--) {
      Event event = recent.get(i).event();
      tokens += History.tokens(event);
      if (event instanceof Event.Asked && cut == recent.size()) {
        // A question that has had no turn yet stays, however long it is.
        cut = tokens <= kept || unanswered(recent.subList(i, cut)) ? i : cut;
      } else if (tokens <= kept && (event instanceof Event.Turn || event instanceof Event.Asked)) {
        cut = i;
      }
    }
    List<Map.Entry<String, String>> lines = new ArrayList<>();
    history.compaction().ifPresent(before -> lines.add(Map.entry("notes", before.summary())));
    recent.subList(0, cut).forEach(logged -> add(logged.event(), lines));
    return Optional.of(new Compaction(recent.get(cut - 1).sequence(), lines));
  }

  private static boolean unanswered(List<Logged> events) {
    return State.all(events, Event.Turn.class).findAny().isEmpty();
  }

  private static void add(Event event, List<Map.Entry<String, String>> lines) {
    if (event instanceof Event.Asked asked) {
      lines.add(Map.entry("person", asked.question()));
    } else if (event instanceof Event.Recalled recalled) {
      recalled
          .memories()
          .forEach(each -> lines.add(Map.entry("memory", each.text() + " " + each.sql())));
    } else if (event instanceof Event.Turn turn) {
      if (!turn.text().isBlank()) {
        lines.add(Map.entry("analyst", turn.text()));
      }
      turn.calls()
          .forEach(call -> lines.add(Map.entry("call", call.tool() + " " + call.arguments())));
    } else if (event instanceof Event.Result result) {
      lines.add(Map.entry("result", result.outcome().text()));
    }
  }

  /** One JSON object a line, so that no text can pass for another's. The longest are cut to fit. */
  String transcript(long tokens) {
    int longest = lines.stream().mapToInt(line -> line.getValue().length()).max().orElse(0);
    String transcript = clipped(longest);
    while (Tokens.of(transcript) > tokens && longest > SHORTEST_LINE) {
      longest = longest * 3 / 4;
      transcript = clipped(longest);
    }
    return transcript;
  }

  private String clipped(int length) {
    return lines.stream()
        .map(line -> Events.quoted(Map.of(line.getKey(), clipped(line.getValue(), length))))
        .collect(joining("\n"));
  }

  private static String clipped(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length)
        + "...";
  }
}
