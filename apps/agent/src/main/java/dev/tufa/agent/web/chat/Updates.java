package dev.tufa.agent.web.chat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tufa.agent.conversation.Conversation;
import dev.tufa.agent.conversation.Status;
import dev.tufa.agent.event.Events;
import dev.tufa.agent.event.Logged;
import dev.tufa.core.meter.Progress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/**
 * Tells a page what it has not seen of a conversation, as soon as there is any.
 *
 * <p>A browser has six connections to a host for all its tabs, so six open streams would leave none
 * for Approve or Stop. A request here is held only briefly, and the page then asks again. That also
 * makes a reload and a lost connection no special case.
 */
final class Updates {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

  private final Runs runs;
  private final Semaphore waiters;

  /**
   * The news. The words and the progress follow the last event, and replace those sent before.
   *
   * @param version to send with the next request; 0 if this server is not answering a question
   * @param fault why it was interrupted, if that is known
   */
  record Update(
      Status status,
      List<ObjectNode> events,
      long version,
      String words,
      List<Progress.Step> progress,
      String fault) {}

  /** Any requests past {@code mostWaiting} are answered without waiting. */
  Updates(Runs runs, int mostWaiting) {
    this.runs = runs;
    this.waiters = new Semaphore(mostWaiting);
  }

  Update after(Conversation conversation, long sequence, long version) {
    runs.of(conversation.id()).ifPresent(run -> await(run, sequence, version));
    // The status is read before the events, so a page that hears IDLE has the ending too.
    Optional<Run.Live> live = runs.of(conversation.id()).map(Run::live);
    Status status = live.map(Run.Live::status).orElseGet(conversation::status);
    List<Logged> events = conversation.events(sequence);
    Optional<Run.Live> current = live.filter(now -> now.sequence() == sequence + events.size());
    return new Update(
        status,
        events.stream().map(Events::json).toList(),
        live.map(Run.Live::version).orElse(0L),
        current.map(Run.Live::words).orElse(""),
        current.map(Run.Live::progress).orElse(List.of()),
        status == Status.INTERRUPTED ? runs.fault(conversation.id()).orElse("") : "");
  }

  private void await(Run run, long sequence, long version) {
    if (waiters.tryAcquire()) {
      try {
        run.awaitNews(sequence, version, LONGEST_WAIT);
      } finally {
        waiters.release();
      }
    }
  }
}
