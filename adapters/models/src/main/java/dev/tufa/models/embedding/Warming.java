package dev.tufa.models.embedding;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.core.Cancellation;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import java.util.List;

/** Fills an embedder's cache while a statement waits for something else. */
final class Warming {
  private static final int TEXTS_PER_STEP = 2_048;

  private Warming() {}

  /** Closing the result stops the work, and waits for that, so that nothing is computed twice. */
  static Cancellation.Registration start(Embedder embedder, List<String> texts) {
    var stop = new Cancellation();
    var thread = new Thread(() -> embed(embedder, texts, stop), "tufa-warming");
    thread.setDaemon(true);
    thread.start();
    return () -> {
      stop.cancel();
      Uninterruptibles.joinUninterruptibly(thread);
    };
  }

  private static void embed(Embedder embedder, List<String> texts, Cancellation stop) {
    try {
      for (List<String> some : Lists.partition(texts, TEXTS_PER_STEP)) {
        stop.check();
        embedder.embed(some, Progress.SILENT, stop);
      }
    } catch (TufaException stopped) {
      // The statement meets any lasting fault itself, when it needs the vectors.
    }
  }
}
