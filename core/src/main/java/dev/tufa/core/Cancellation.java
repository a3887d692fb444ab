package dev.tufa.core;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Lets one thread stop the statement that another is running. */
public final class Cancellation {
  private final Set<Runnable> actions = ConcurrentHashMap.newKeySet();
  private volatile boolean cancelled;

  /** Ends a registration. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  public void cancel() {
    cancelled = true;
    actions.forEach(Runnable::run);
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** Throws if the statement has been cancelled, or this thread interrupted. */
  public void check() {
    if (cancelled || Thread.currentThread().isInterrupted()) {
      throw exception();
    }
  }

  public static TufaException exception() {
    return new TufaException(
        ErrorCode.CANCELLED, "The statement was cancelled. The answers that arrived are kept.");
  }

  /** Runs the action, perhaps more than once, if the statement is or gets cancelled. */
  public Registration onCancel(Runnable action) {
    actions.add(action);
    if (cancelled) {
      action.run();
    }
    return () -> actions.remove(action);
  }
}
