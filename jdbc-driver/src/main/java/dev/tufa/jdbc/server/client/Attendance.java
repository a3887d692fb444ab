package dev.tufa.jdbc.server.client;

import com.google.common.base.Ticker;
import java.time.Duration;
import java.util.function.Supplier;

/** Knows for how long no request has been concerned with something. */
final class Attendance {
  private final Ticker ticker;
  private int present;
  private long lastLeft;

  Attendance(Ticker ticker) {
    this.ticker = ticker;
    this.lastLeft = ticker.read();
  }

  <T> T during(Supplier<T> work) {
    count(1);
    try {
      return work.get();
    } finally {
      count(-1);
    }
  }

  private synchronized void count(int change) {
    present += change;
    lastLeft = ticker.read();
  }

  synchronized boolean absentFor(Duration time) {
    return present == 0 && ticker.read() - lastLeft >= time.toNanos();
  }
}
