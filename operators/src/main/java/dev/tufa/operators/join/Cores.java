package dev.tufa.operators.join;

import com.google.common.base.Throwables;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Shares out steps that do not depend on each other, so the result is the same on any number of
 * cores. Unlike a bare parallel stream, it leaves no step running when one has failed: the caller
 * may go on to close what they read.
 */
final class Cores {
  private Cores() {}

  static <T> void forEach(List<T> items, Consumer<T> step) {
    forEach(items.size(), at -> step.accept(items.get(at)));
  }

  static void forEach(int count, IntConsumer step) {
    var failure = new AtomicReference<Throwable>();
    IntStream.range(0, count)
        .parallel()
        .forEach(
            at -> {
              try {
                if (failure.get() == null) {
                  step.accept(at);
                }
              } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
              }
            });
    Throwable first = failure.get();
    if (first != null) {
      Throwables.throwIfUnchecked(first);
    }
  }
}
