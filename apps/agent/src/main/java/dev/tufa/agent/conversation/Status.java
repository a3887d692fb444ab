package dev.tufa.agent.conversation;

/** What a conversation is doing. */
public enum Status {
  /** Every question has ended. */
  IDLE,
  /** This process or another is answering a question. */
  RUNNING,
  /** A call is held, and this process can decide it. */
  WAITING,
  /** Whoever was answering is gone. It can be resumed, stopped, or asked something else. */
  INTERRUPTED
}
