package dev.tufa.duckdb;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * Gives DuckDB room to plan. It recurses on its caller's stack, and its own limit on depth assumes
 * a far larger one than Java's threads have. An overflow there ends the process.
 */
final class DeepStack {
  private static final long STACK_BYTES = 64L << 20;

  /** Shorter SQL cannot nest deeply. */
  private static final int LEAST_CHARACTERS = 2_000;

  private DeepStack() {}

  /** Does work that hands this SQL to DuckDB, and waits for it. */
  static <R> R run(String sql, Supplier<R> work) {
    if (sql.length() < LEAST_CHARACTERS) {
      return work.get();
    }
    try {
      return CompletableFuture.supplyAsync(work, DeepStack::onOwnThread).join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(e.getCause() == null ? e : e.getCause());
      throw e;
    }
  }

  private static void onOwnThread(Runnable task) {
    var thread = new Thread(null, task, "tufa-engine", STACK_BYTES);
    thread.start();
    Uninterruptibles.joinUninterruptibly(thread);
  }
}
