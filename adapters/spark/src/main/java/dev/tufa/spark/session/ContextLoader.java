package dev.tufa.spark.session;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Spark finds its data sources, and compiles its queries, through the thread's context class
 * loader. Where Spark has a loader of its own, a caller's thread does not know it.
 */
final class ContextLoader {
  private ContextLoader() {}

  static <T> T call(Supplier<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    if (seesSpark(original)) {
      return work.get();
    }
    thread.setContextClassLoader(ContextLoader.class.getClassLoader());
    try {
      return work.get();
    } finally {
      thread.setContextClassLoader(original);
    }
  }

  static void run(Runnable work) {
    var unused =
        call(
            () -> {
              work.run();
              return true;
            });
  }

  /** An application's loader stays, as it may hold the classes of its own views and functions. */
  private static boolean seesSpark(@Nullable ClassLoader loader) {
    return loader != null
        && (loader.equals(ContextLoader.class.getClassLoader()) || seesSpark(loader.getParent()));
  }
}
