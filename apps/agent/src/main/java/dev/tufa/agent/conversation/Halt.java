package dev.tufa.agent.conversation;

import dev.tufa.agent.event.Event;

/** Ends a question without an answer. Its message is for the person. */
final class Halt extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Event.Cause cause;

  Halt(Event.Cause cause, String message) {
    super(message);
    this.cause = cause;
  }

  static Halt stopped() {
    return new Halt(Event.Cause.STOPPED, "Stopped. What was found so far is kept.");
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  Event.Cause cause() {
    return cause;
  }
}
