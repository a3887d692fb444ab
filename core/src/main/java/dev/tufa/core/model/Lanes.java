package dev.tufa.core.model;

import com.google.common.collect.Comparators;
import com.google.common.collect.TreeMultiset;
import com.google.common.util.concurrent.Monitor;
import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Limits the requests that all statements together have in flight to one model. Where their
 * settings differ, the highest limit among those with a request in hand is the one that holds. A
 * rate limit closes every lane for a while, and fewer open again.
 */
public final class Lanes {
  /** The pauses between so many refusals outlast a limit by the minute twice over. */
  private static final int MOST_REFUSALS = 12;

  private static final Duration LEAST_PAUSE = Duration.ofMillis(50);
  private static final Duration USUAL_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_OWN_PAUSE = Duration.ofMinutes(1);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(2);

  /** How long a rate limit is remembered. */
  private static final Duration MEMORY = Duration.ofMinutes(5);

  private final Timer timer;
  private final Monitor monitor = new Monitor();
  private final Throttle throttle = new Throttle();
  private final TreeMultiset<Integer> limits = TreeMultiset.create();

  /** The oldest first, so that a refused request does not lose its place. */
  private final Queue<Turn> waiting =
      new PriorityQueue<>(Comparator.comparingLong(turn -> turn.number));

  private long turns;
  private int busy;
  private int pauses;

  /** The clock that ends pauses. */
  public interface Timer {
    void after(Duration time, Runnable action);
  }

  public Lanes() {
    this(
        (time, action) ->
            CompletableFuture.delayedExecutor(time.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
                .execute(action));
  }

  public Lanes(Timer timer) {
    this.timer = timer;
  }

  /** A turn for one request, of a statement whose concurrency is the limit. */
  public Turn turn(int limit) {
    monitor.enter();
    try {
      limits.add(limit);
      return new Turn(turns++, limit);
    } finally {
      monitor.leave();
    }
  }

  private boolean isFree() {
    return pauses == 0 && busy < Math.min(throttle.width(), limits.elementSet().last());
  }

  private void change(Runnable change) {
    monitor.enter();
    try {
      change.run();
    } finally {
      monitor.leave();
    }
  }

  /** One request's claim on a lane, through all its attempts. */
  public final class Turn implements AutoCloseable {
    private final long number;
    private final int limit;
    private boolean inLane;
    private boolean withdrawn;
    private long cutsWhenSent;
    private int refusals;

    private Turn(long number, int limit) {
      this.number = number;
      this.limit = limit;
    }

    /** Waits for a lane. It is false, with no lane, if the turn is withdrawn first. */
    public boolean enter() throws InterruptedException {
      monitor.enter();
      try {
        waiting.add(this);
        monitor.waitFor(monitor.newGuard(() -> withdrawn || (equals(waiting.peek()) && isFree())));
        inLane = !withdrawn;
        busy += inLane ? 1 : 0;
        cutsWhenSent = throttle.cuts();
        return inLane;
      } finally {
        waiting.remove(this);
        monitor.leave();
      }
    }

    /** Ends any wait for a lane, now or later, from any thread. */
    public void withdraw() {
      change(() -> withdrawn = true);
    }

    /** Notes that the provider took the request. */
    public void replied() {
      change(throttle::replied);
    }

    /**
     * Gives up the lane and slows every request down. This one may then {@link #enter} again.
     *
     * @throws dev.tufa.core.TufaException if the limit is not worth waiting for
     */
    public void refused(RateLimited refusal) {
      Duration own = Comparators.min(LEAST_PAUSE.multipliedBy(1L << ++refusals), LONGEST_OWN_PAUSE);
      Duration pause = Comparators.max(own, refusal.retryAfter().orElse(USUAL_PAUSE));
      if (refusals == MOST_REFUSALS || pause.compareTo(LONGEST_PAUSE) > 0) {
        throw refusal.lasting();
      }
      change(
          () -> {
            throttle.refused(cutsWhenSent, busy);
            leave();
            pauses++;
            long cuts = throttle.cuts();
            timer.after(pause, () -> change(() -> pauses--));
            timer.after(MEMORY, () -> change(() -> throttle.forget(cuts)));
          });
    }

    @Override
    public void close() {
      change(
          () -> {
            leave();
            limits.remove(limit);
          });
    }

    private void leave() {
      busy -= inLane ? 1 : 0;
      inLane = false;
    }
  }
}
