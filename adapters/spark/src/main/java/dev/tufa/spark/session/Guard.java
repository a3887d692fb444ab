package dev.tufa.spark.session;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.SparkContext;

/** Runs a statement's work so that it can be stopped, and no other work of the session with it. */
record Guard(SparkContext context, Cancellation cancellation, Progress progress) {
  private static final int REPEAT_MILLISECONDS = 100;
  private static final String INTERRUPTS = "spark.job.interruptOnCancel";

  /** For work that is short, or that reports its own progress. */
  @CanIgnoreReturnValue
  <T> T runQuietly(Callable<T> work) {
    return run(work, Duration.ZERO, newTag());
  }

  /**
   * Reports the work's tasks. It fails once it has run for as long as the limit; zero sets none.
   */
  @CanIgnoreReturnValue
  <T> T run(Callable<T> work, Duration limit) {
    String tag = newTag();
    try (var counter = new TaskCounter(context.statusTracker(), tag, progress)) {
      counter.countLater();
      T result = run(work, limit, tag);
      counter.finish();
      return result;
    }
  }

  @SuppressWarnings("try") // The registration only has to last as long as the work.
  private <T> T run(Callable<T> work, Duration limit, String tag) {
    cancellation.check();
    var running = new AtomicBoolean(true);
    var late = new AtomicBoolean();
    if (!limit.isZero()) {
      after(
          limit.toMillis(),
          () -> {
            late.set(true);
            stop(tag, running);
          });
    }
    context.addJobTag(tag);
    // A task may spend minutes embedding one part.
    String interrupts = context.getLocalProperty(INTERRUPTS);
    context.setLocalProperty(INTERRUPTS, "true");
    try (Cancellation.Registration unused = cancellation.onCancel(() -> stop(tag, running))) {
      return SparkErrors.worded(work);
    } catch (TufaException e) {
      // An interrupted thread stops waiting for its job, which would run on.
      cancel(tag);
      cancellation.check();
      throw late.get()
          ? new TufaException(ErrorCode.LIMIT_EXCEEDED, "The query took too long.", e)
          : e;
    } finally {
      running.set(false);
      context.removeJobTag(tag);
      context.setLocalProperty(INTERRUPTS, interrupts);
    }
  }

  /** One query is many jobs, and Spark cancels only those that have begun, so this is repeated. */
  private void stop(String tag, AtomicBoolean running) {
    if (running.get()) {
      cancel(tag);
      after(REPEAT_MILLISECONDS, () -> stop(tag, running));
    }
  }

  private void cancel(String tag) {
    if (!context.isStopped()) {
      context.cancelJobsWithTag(tag);
    }
  }

  private static String newTag() {
    return "tufa-" + UUID.randomUUID();
  }

  private static void after(long milliseconds, Runnable action) {
    CompletableFuture.delayedExecutor(milliseconds, TimeUnit.MILLISECONDS).execute(action);
  }
}
