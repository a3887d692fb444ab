package dev.tufa.models;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.tufa.core.Cancellation;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/**
 * Work that cannot look for a cancellation, such as loading a model. It runs on a thread of its
 * own, so that a cancelled statement need not wait for it.
 */
public final class Detached {
  private Detached() {}

  /** For work that an interrupt might damage. After a cancellation it runs on to its end. */
  public static void finishing(Runnable work, Cancellation cancellation) {
    var unused = await(new FutureTask<>(work, true), false, cancellation);
  }

  /** For work that a cancellation should interrupt. */
  public static <T> T interruptible(Supplier<T> work, Cancellation cancellation) {
    return await(new FutureTask<>(work::get), true, cancellation);
  }

  private static <T> T await(FutureTask<T> task, boolean interrupts, Cancellation cancellation) {
    try (var unused = cancellation.onCancel(() -> task.cancel(interrupts))) {
      var thread = new Thread(task, "tufa-detached");
      thread.setDaemon(true);
      thread.start();
      return task.get();
    } catch (InterruptedException e) {
      task.cancel(interrupts);
      Thread.currentThread().interrupt();
      throw Cancellation.exception();
    } catch (CancellationException e) {
      throw Cancellation.exception();
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw new IllegalStateException(e);
    }
  }
}
