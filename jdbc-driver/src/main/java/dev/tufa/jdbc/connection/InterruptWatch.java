package dev.tufa.jdbc.connection;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Cancels a statement whose thread is interrupted, which the engine's native code never notices.
 */
final class InterruptWatch implements AutoCloseable {
  private static final Executor SHORTLY =
      CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS, Runnable::run);

  private final Thread thread = Thread.currentThread();
  private final Runnable cancel;
  private volatile boolean closed;

  private InterruptWatch(Runnable cancel) {
    this.cancel = cancel;
  }

  /** Watches the calling thread until it is closed. */
  static InterruptWatch start(Runnable cancel) {
    var watch = new InterruptWatch(cancel);
    SHORTLY.execute(watch::look);
    return watch;
  }

  private void look() {
    if (thread.isInterrupted() && !closed) {
      cancel.run();
    } else if (!closed) {
      SHORTLY.execute(this::look);
    }
  }

  @Override
  public void close() {
    closed = true;
  }
}
