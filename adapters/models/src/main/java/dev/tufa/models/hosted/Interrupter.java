package dev.tufa.models.hosted;

import dev.tufa.core.Cancellation;

/** Turns a cancellation into an interrupt of this thread, which does not outlast the block. */
final class Interrupter implements AutoCloseable {
  private final Thread thread = Thread.currentThread();
  private final Cancellation.Registration registration;
  private boolean closed;
  private boolean fired;

  Interrupter(Cancellation cancellation) {
    registration = cancellation.onCancel(this::fire);
  }

  private synchronized void fire() {
    if (!closed) {
      fired = true;
      thread.interrupt();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    registration.close();
    if (fired) {
      var unused = Thread.interrupted();
    }
  }
}
