package dev.tufa.agent.event;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Bill;

/** The JSON of events, which is the same in the log and on the page. */
public final class Events {
  private static final int VERSION = 1;
  static final ObjectMapper JSON =
      JsonMapper.builder()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private Events() {}

  /** An event's fields, with its {@code kind} and the format's {@code version}. */
  public static ObjectNode json(Event event) {
    return JSON.<ObjectNode>valueToTree(event).put("version", VERSION);
  }

  /** The same with {@code sequence} and {@code time}, and for an ending its {@code cost} line. */
  public static ObjectNode json(Logged logged) {
    ObjectNode json =
        json(logged.event())
            .put("sequence", logged.sequence())
            .put("time", logged.time().toString());
    return logged.event() instanceof Event.Ending ending
        ? json.put("cost", ending.evidence().line())
        : json;
  }

  /** What an event cost. An ending only repeats its question's cost, and so counts for nothing. */
  public static Bill bill(Event event) {
    if (event instanceof Event.Turn turn) {
      return turn.bill();
    } else if (event instanceof Event.Compacted compacted) {
      return compacted.bill();
    }
    return event instanceof Event.Result result ? result.outcome().bill() : Bill.NONE;
  }

  /** Any plain value as JSON on one line, in which no text can end its own quotation. */
  public static String quoted(Object value) {
    return JSON.valueToTree(value).toString();
  }

  public static Event read(String text) {
    try {
      var json = JSON.readTree(text);
      if (json.path("version").asInt() > VERSION) {
        throw new TufaException(
            ErrorCode.STORE,
            "A newer Tufa wrote this conversation. Upgrade Tufa, or start another conversation.");
      }
      return JSON.treeToValue(json, Event.class);
    } catch (JsonProcessingException e) {
      throw new TufaException(
          ErrorCode.STORE, "This conversation's log is damaged. Start another conversation.", e);
    }
  }
}
