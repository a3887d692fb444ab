package dev.tufa.operators.asking;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.core.Cancellation;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Tasks in flight, each on a thread that has ended by the time its result is taken. Cancelling the
 * statement interrupts them; closing waits for them, so that no reply that was paid for is lost.
 */
final class Flights<T> implements AutoCloseable {
  private final Cancellation cancellation;
  private final Cancellation.Registration registration;
  private final Map<FutureTask<T>, Thread> threads = new ConcurrentHashMap<>();
  private final BlockingQueue<FutureTask<T>> landed = new LinkedBlockingQueue<>();

  Flights(Cancellation cancellation) {
    this.cancellation = cancellation;
    this.registration = cancellation.onCancel(() -> threads.values().forEach(Thread::interrupt));
  }

  int size() {
    return threads.size();
  }

  void start(Callable<T> task) {
    // A thread that has not started misses an interrupt, so it looks for itself.
    FutureTask<T> future =
        new FutureTask<>(
            () -> {
              cancellation.check();
              return task.call();
            });
    Thread thread =
        new Thread(
            () -> {
              future.run();
              landed.add(future);
            },
            "tufa-request");
    thread.setDaemon(true);
    threads.put(future, thread);
    thread.start();
  }

  /** Waits for the next task to end, and returns its result or throws what it threw. */
  T take() {
    try {
      return requireNonNull(Futures.getDone(await()));
    } catch (ExecutionException e) {
      // An interrupt can surface as any fault of the transport.
      cancellation.check();
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw Cancellation.exception();
    }
  }

  private FutureTask<T> await() {
    FutureTask<T> future;
    try {
      future = landed.take();
    } catch (InterruptedException e) {
      cancellation.cancel();
      Thread.currentThread().interrupt();
      future = Uninterruptibles.takeUninterruptibly(landed);
    }
    Uninterruptibles.joinUninterruptibly(requireNonNull(threads.remove(future)));
    return future;
  }

  @Override
  public void close() {
    try (registration) {
      while (!threads.isEmpty()) {
        // The statement is already failing, and its first error is the one to report.
        var unused = await();
      }
    }
  }
}
