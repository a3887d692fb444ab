package dev.tufa.core.model;

import com.google.common.collect.TreeMultiset;
import com.google.common.util.concurrent.Monitor;

/**
 * Limits the requests that all statements together have in flight to one model. Where their
 * settings differ, the highest limit among those with a request in hand is the one that holds.
 */
public final class Lanes {
  private final Monitor monitor = new Monitor(/* fair= */ true);
  private final TreeMultiset<Integer> limits = TreeMultiset.create();
  private int busy;
  private final Monitor.Guard free =
      monitor.newGuard(() -> limits.isEmpty() || busy < limits.elementSet().last());

  /** The right to send one request. */
  public interface Lane extends AutoCloseable {
    @Override
    void close();
  }

  public Lane enter(int limit) throws InterruptedException {
    monitor.enter();
    try {
      limits.add(limit);
      monitor.waitFor(free);
      busy++;
      return () -> leave(limit);
    } catch (InterruptedException e) {
      limits.remove(limit);
      throw e;
    } finally {
      monitor.leave();
    }
  }

  private void leave(int limit) {
    monitor.enter();
    try {
      limits.remove(limit);
      busy--;
    } finally {
      monitor.leave();
    }
  }
}
