package dev.tufa.agent.conversation;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.tufa.agent.event.Event;
import dev.tufa.core.Cancellation;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How other threads and the clock reach the thread that is answering a question. */
final class Control {
  private final Cancellation stop = new Cancellation();
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private volatile @Nullable Gate gate;

  private record Gate(String call, CompletableFuture<Event.Decided> decision) {}

  void stop() {
    stop.cancel();
  }

  void checkNotStopped() {
    try {
      stop.check();
    } catch (TufaException e) {
      throw Halt.stopped();
    }
  }

  /**
   * Does work that is cancelled by a stop, or when its time is up. Whatever the work returns even
   * so is given to {@code keep} first, since it may have been paid for.
   */
  @SuppressWarnings({"try", "FutureReturnValueIgnored"}) // The alarm only cancels.
  <T> void within(Duration time, String what, Function<Cancellation, T> work, Consumer<T> keep) {
    checkNotStopped();
    var cancellation = new Cancellation();
    var late = new CompletableFuture<Boolean>();
    late.completeOnTimeout(true, time.toMillis(), MILLISECONDS)
        .thenAccept(
            isLate -> {
              if (isLate) {
                cancellation.cancel();
              }
            });
    try (var unused = stop.onCancel(cancellation::cancel)) {
      T result = work.apply(cancellation);
      late.complete(false);
      keep.accept(result);
    } catch (TufaException e) {
      late.complete(false);
      checkNotStopped();
      if (!late.join()) {
        throw e;
      }
    } finally {
      late.complete(false);
    }
    checkNotStopped();
    if (late.join()) {
      throw new Halt(
          Event.Cause.TIME,
          "%s took more than %s. What was found so far is kept: ask to go on."
              .formatted(what, Figures.time(time)));
    }
  }

  /** Waits for a person's decision, which may come as soon as {@code announce} has begun. */
  @SuppressWarnings("try") // The registration only has to last as long as the wait.
  void awaitDecision(String call, Duration time, Runnable announce, Consumer<Event.Decided> keep) {
    var decision = new CompletableFuture<Event.Decided>();
    gate = new Gate(call, decision);
    try {
      announce.run();
      within(
          time,
          "Waiting for an approval",
          cancellation -> {
            try (var unused = cancellation.onCancel(() -> decision.cancel(false))) {
              return decision.get();
            } catch (InterruptedException e) {
              Thread.currentThread().interrupt();
              throw Cancellation.exception();
            } catch (ExecutionException | CancellationException e) {
              throw Cancellation.exception();
            }
          },
          keep);
    } finally {
      decision.cancel(false);
      gate = null;
    }
  }

  boolean decide(Event.Decided decided) {
    Gate open = gate;
    return open != null && open.call().equals(decided.call()) && open.decision().complete(decided);
  }

  boolean waiting() {
    Gate open = gate;
    return open != null && !open.decision().isDone();
  }

  void end() {
    ended.complete(null);
  }

  void awaitEnd() {
    ended.join();
  }
}
