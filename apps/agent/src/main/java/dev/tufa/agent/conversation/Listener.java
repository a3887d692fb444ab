package dev.tufa.agent.conversation;

import dev.tufa.agent.event.Logged;
import dev.tufa.core.meter.Progress;

/** Hears a question being answered. It may stop the conversation, or decide a held call. */
@FunctionalInterface
public interface Listener {
  Listener DEAF = logged -> {};

  /**
   * Hears each event once it is in the log, in order, on the thread that asked. A held call can be
   * decided from here on. On resuming, a call that is still held is heard again.
   */
  void event(Logged logged);

  /** Hears the next piece of a turn's text, on any thread. The turn's event has all of it. */
  default void words(String words) {}

  /** Hears how the running call is going, often and on any thread. */
  default void progress(Progress.Step step) {}
}
