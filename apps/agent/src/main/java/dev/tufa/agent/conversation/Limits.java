package dev.tufa.agent.conversation;

import java.time.Duration;

/**
 * Where a question stops, besides at its budget.
 *
 * @param steps the model's turns for one question
 * @param context the tokens of history past which old turns are summarised
 * @param turn the time for one reply of the model
 * @param call the time for one tool call
 * @param approval how long a held call waits for a person
 */
public record Limits(int steps, long context, Duration turn, Duration call, Duration approval) {
  public static final Limits DEFAULTS =
      new Limits(100, 128_000, Duration.ofMinutes(5), Duration.ofMinutes(30), Duration.ofHours(1));

  public Limits withSteps(int most) {
    return new Limits(most, context, turn, call, approval);
  }
}
