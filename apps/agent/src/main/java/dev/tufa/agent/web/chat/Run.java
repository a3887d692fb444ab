package dev.tufa.agent.web.chat;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.tufa.agent.conversation.Listener;
import dev.tufa.agent.conversation.Status;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Logged;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A question that is being answered. It never writes to a page, so a slow one cannot hold it up.
 */
final class Run implements Listener {
  private final CompletableFuture<Optional<TufaException>> refusal = new CompletableFuture<>();
  private final StringBuilder words = new StringBuilder();
  private final Map<String, Progress.Step> progress = new LinkedHashMap<>();
  private Status status = Status.RUNNING;
  private long sequence;
  private long version = 1;

  /**
   * What has happened since the event {@code sequence}, and is in no event yet.
   *
   * @param version grows with each change, from 1
   */
  record Live(
      long version, long sequence, Status status, String words, List<Progress.Step> progress) {}

  /** Starts after this many events. */
  Run(long sequence) {
    this.sequence = sequence;
  }

  @Override
  public synchronized void event(Logged logged) {
    sequence = Math.max(sequence, logged.sequence());
    status = logged.event() instanceof Event.Held ? Status.WAITING : Status.RUNNING;
    words.setLength(0);
    progress.clear();
    changed();
    if (logged.event() instanceof Event.Asked) {
      refusal.complete(Optional.empty());
    }
  }

  @Override
  public synchronized void words(String more) {
    words.append(more);
    changed();
  }

  @Override
  public synchronized void progress(Progress.Step step) {
    progress.put(step.task(), step);
    changed();
  }

  synchronized void end(Optional<TufaException> fault) {
    changed();
    refusal.complete(fault);
  }

  private void changed() {
    version++;
    notifyAll();
  }

  /** Waits until the question is in the log, or else gives the reason why it never will be. */
  Optional<TufaException> awaitRefusal() {
    return refusal.join();
  }

  synchronized Live live() {
    return new Live(version, sequence, status, words.toString(), List.copyOf(progress.values()));
  }

  /** Waits, no longer than this, for anything that a page with this event and version lacks. */
  synchronized void awaitNews(long after, long seen, Duration most) {
    long end = System.nanoTime() + most.toNanos();
    try {
      while (version == seen && sequence <= after && end - System.nanoTime() > 0) {
        NANOSECONDS.timedWait(this, end - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
