package dev.tufa.jdbc.server.client;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.base.Ticker;
import dev.tufa.Progress;
import dev.tufa.core.Cancellation;
import dev.tufa.jdbc.connection.Gateway;
import dev.tufa.jdbc.connection.Job;
import dev.tufa.jdbc.remote.Values;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** One run of a statement. It has a thread of its own, so that it outlasts any one request. */
public final class Work {
  private final Order order;
  private final Job job;
  private final Attendance attendance;
  private final Map<String, Progress> untold = new LinkedHashMap<>();
  private final CompletableFuture<Optional<Pages>> outcome;
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile boolean settled;

  Work(Gateway gateway, Order order, Executor threads, Ticker ticker) {
    this.order = order;
    this.attendance = new Attendance(ticker);
    this.job = gateway.newJob(this::note);
    this.outcome =
        CompletableFuture.supplyAsync(
            () ->
                job.execute(order.sql(), Values.readList(order.parameters()), order.maxRows())
                    .map(Pages::new),
            threads);
    var unused = outcome.whenComplete((pages, failure) -> ended.countDown());
  }

  public Job job() {
    return job;
  }

  private void note(Progress step) {
    synchronized (untold) {
      untold.remove(step.task());
      untold.put(step.task(), step);
    }
  }

  /** The latest step of each task that has moved since the last call. */
  public List<Progress> takeProgress() {
    synchronized (untold) {
      List<Progress> steps = List.copyOf(untold.values());
      untold.clear();
      return steps;
    }
  }

  /** Waits for the end, but no longer than this. An interrupt ends the waiting, not the work. */
  public boolean endsWithin(Duration time) {
    return attendance.during(
        () -> {
          try {
            return ended.await(TimeUnit.NANOSECONDS.convert(time), TimeUnit.NANOSECONDS);
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Cancellation.exception();
          }
        });
  }

  /** Waits for the end, and gives the result if there is one, or throws the statement's failure. */
  public Optional<Pages> collect() {
    endsWithin(ChronoUnit.FOREVER.getDuration());
    settled = true;
    try {
      return outcome.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    }
  }

  /** The result, which the statement must have. */
  public Pages pages() {
    return collect().orElseThrow(() -> new IllegalArgumentException("the statement has no rows"));
  }

  boolean stillOwes(Order other) {
    return !settled && order.equals(other);
  }

  void cancelIfAbandonedFor(Duration time) {
    if (!outcome.isDone() && attendance.absentFor(time)) {
      cancel();
    }
  }

  public void cancel() {
    settled = true;
    job.cancel();
  }

  void close() {
    if (!outcome.isDone()) {
      cancel();
    }
    outcome.exceptionally(failure -> Optional.empty()).join().ifPresent(Pages::close);
  }
}
