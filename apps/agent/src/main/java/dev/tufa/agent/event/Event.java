package dev.tufa.agent.event;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tufa.agent.tool.Outcome;
import dev.tufa.core.meter.Bill;
import java.util.List;
import java.util.Map;

/**
 * One thing that happened in a conversation. A question's events run from an {@link Asked} to an
 * {@link Ending}. {@link Events} gives their JSON, in which {@code kind} names the record.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Event.Asked.class, name = "asked"),
  @JsonSubTypes.Type(value = Event.Recalled.class, name = "recalled"),
  @JsonSubTypes.Type(value = Event.Turn.class, name = "turn"),
  @JsonSubTypes.Type(value = Event.Held.class, name = "held"),
  @JsonSubTypes.Type(value = Event.Decided.class, name = "decided"),
  @JsonSubTypes.Type(value = Event.Started.class, name = "started"),
  @JsonSubTypes.Type(value = Event.Result.class, name = "result"),
  @JsonSubTypes.Type(value = Event.Compacted.class, name = "compacted"),
  @JsonSubTypes.Type(value = Event.Answered.class, name = "answered"),
  @JsonSubTypes.Type(value = Event.Failed.class, name = "failed")
})
public sealed interface Event {
  /**
   * A person's question.
   *
   * @param sqlOnly whether no statement may run, and the answer is the SQL that would
   */
  record Asked(String question, Approval approval, boolean sqlOnly) implements Event {
    public Asked(String question, Approval approval) {
      this(question, approval, false);
    }
  }

  /** The memories that were found for the question. */
  record Recalled(List<Memory> memories) implements Event {
    /** Its SQL is empty if it has none. */
    public record Memory(String id, String kind, String text, String sql) {}
  }

  /**
   * What the model said. A turn without calls is followed by an {@link Answered} of the same text.
   *
   * @param cutOff whether the provider ended it early
   * @param context the tokens that the provider counted in the prompt and the reply
   * @param thinking like the attributes, what some providers need to be sent back
   */
  record Turn(
      String text,
      List<ToolCall> calls,
      boolean cutOff,
      Bill bill,
      long context,
      String thinking,
      Map<String, Object> attributes)
      implements Event {}

  /**
   * A call waits for a person, until a {@link Decided} or a {@link Result} of the same call.
   *
   * @param shown what would be done, in the tool's words and not the model's
   */
  record Held(String call, String tool, String shown, boolean change) implements Event {}

  /** A person's decision. The reason for a denial may be empty, and goes to the model. */
  record Decided(String call, boolean approved, String reason) implements Event {}

  /** A call is about to run. */
  record Started(String call, String tool, String shown, boolean change) implements Event {}

  /** Each call gets one. That of a call which was denied or never ran is an error. */
  record Result(String call, String tool, Outcome outcome) implements Event {}

  /** From here on, the model sees a summary in place of the events up to {@code through}. */
  record Compacted(String summary, long through, Bill bill) implements Event {}

  /** The last event of a question. */
  sealed interface Ending extends Event {
    Evidence evidence();
  }

  /** The model's answer, or the SQL if only that was asked for. */
  record Answered(String text, @Override Evidence evidence) implements Ending {}

  /** The question ended with no answer. The message names the cause and the cure. */
  record Failed(Cause cause, String message, @Override Evidence evidence) implements Ending {}

  /** Why a question has no answer. */
  enum Cause {
    @JsonProperty("stopped")
    STOPPED,
    @JsonProperty("steps")
    STEPS,
    @JsonProperty("budget")
    BUDGET,
    @JsonProperty("time")
    TIME,
    /** The model, its provider or the store failed. */
    @JsonProperty("error")
    ERROR
  }
}
