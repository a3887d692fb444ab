package dev.tufa.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tufa.core.TufaException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * On Ctrl-C or a kill, cancels the work in hand and holds the JVM until the command has cleaned up.
 */
final class Interruption implements AutoCloseable {
  private static final Duration PAUSE = Duration.ofMillis(50);
  private static final int MOST_PAUSES = 100;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook = new Thread(this::cancelUntilClosed, "tufa-interruption");
  private volatile @Nullable Work work;

  /** A statement, or a question to the agent. */
  interface Work {
    void cancel() throws SQLException;
  }

  Interruption() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  void cancels(Work running) {
    work = running;
  }

  /** One cancel is not enough, as it may fall between two statements of a script. */
  private void cancelUntilClosed() {
    for (int i = 0; i < MOST_PAUSES; i++) {
      try {
        Work running = work;
        if (running != null) {
          running.cancel();
        }
      } catch (SQLException | TufaException alreadyClosed) {
        work = null;
      }
      if (Uninterruptibles.awaitUninterruptibly(closed, PAUSE)) {
        return;
      }
    }
  }

  /** The hook stays, and ends at once: it cannot be removed while it may be running. */
  @Override
  public void close() {
    work = null;
    closed.countDown();
  }
}
