package dev.tufa.models.hosted;

import java.time.Clock;
import java.time.Duration;

/**
 * How long to wait for an endpoint.
 *
 * @param reply the time allowed for one reply, whole
 * @param clock reads the dates in Retry-After
 */
record Patience(Duration reply, Clock clock, Sleeper sleeper) {
  static final Patience STANDARD =
      new Patience(
          Duration.ofMinutes(5), Clock.systemUTC(), pause -> Thread.sleep(pause.toMillis()));

  /** Waits between attempts. */
  interface Sleeper {
    void sleep(Duration pause) throws InterruptedException;
  }
}
