package dev.tufa.core;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Gives room to planners, which recurse on their caller's stack and assume a large one. */
public final class DeepStack {
  private static final long STACK_BYTES = 64L << 20;

  private DeepStack() {}

  /**
   * Does the work on a thread of its own, and waits until that has ended.
   *
   * @param onInterrupt hears of an interrupt of the waiting thread, which nobody else can see until
   *     the wait is over
   */
  public static <R> R run(Supplier<R> work, Runnable onInterrupt) {
    try {
      return CompletableFuture.supplyAsync(work, task -> onOwnThread(task, onInterrupt)).join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(e.getCause() == null ? e : e.getCause());
      throw e;
    }
  }

  private static void onOwnThread(Runnable task, Runnable onInterrupt) {
    var thread = new Thread(null, task, "tufa-deep-stack", STACK_BYTES);
    thread.start();
    try {
      thread.join();
    } catch (InterruptedException e) {
      onInterrupt.run();
      Uninterruptibles.joinUninterruptibly(thread);
      Thread.currentThread().interrupt();
    }
  }
}
