package dev.tufa.agent.conversation;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.agent.event.Approval;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Logged;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.List;
import java.util.Optional;

/**
 * A handle on one conversation's log. It holds no state and no resources, so any handle on the same
 * conversation will do, on any thread.
 */
public final class Conversation {
  private final String id;
  private final Means means;
  private final Archive archive;
  private final Drivers drivers;

  Conversation(String id, Means means, Archive archive, Drivers drivers) {
    this.id = id;
    this.means = means;
    this.archive = archive;
    this.drivers = drivers;
  }

  public String id() {
    return id;
  }

  @CanIgnoreReturnValue
  public Event.Ending ask(String question, Approval approval, Listener listener) {
    return ask(new Event.Asked(question, approval), listener);
  }

  /**
   * Answers a question on this thread. One that was interrupted before it is given up.
   *
   * @return the last event; a stop, a limit and a provider's fault are endings too
   * @throws TufaException with nothing logged, if the question is blank, the model cannot drive an
   *     agent or the conversation is busy; and whenever the log cannot be written
   */
  @CanIgnoreReturnValue
  public Event.Ending ask(Event.Asked question, Listener listener) {
    if (question.question().isBlank()) {
      throw new TufaException(
          ErrorCode.INVALID_QUERY, "The question is empty. Say what to find out.");
    }
    return drivers
        .drive(
            id,
            control -> {
              Journal journal = journal(listener);
              var loop = new Loop(means, id, journal, control, listener);
              Loop.fail(
                  journal,
                  new Halt(
                      Event.Cause.STOPPED,
                      "This was interrupted, and given up for the next question."));
              journal.append(question);
              return loop.run();
            })
        .orElseThrow(Conversation::busy);
  }

  /**
   * Goes on with a question that was interrupted, as {@link #ask} would; empty if there is none.
   */
  @CanIgnoreReturnValue
  public Optional<Event.Ending> resume(Listener listener) {
    return drivers
        .drive(
            id,
            control -> {
              Journal journal = journal(listener);
              return journal
                  .state()
                  .open()
                  .map(open -> new Loop(means, id, journal, control, listener).run());
            })
        .orElseThrow(Conversation::busy);
  }

  /**
   * Decides a held call, and says whether this agent was waiting for that. The reason may be empty.
   */
  @CanIgnoreReturnValue
  public boolean decide(String call, boolean approved, String reason) {
    return drivers
        .control(id)
        .filter(control -> control.decide(new Event.Decided(call, approved, reason)))
        .isPresent();
  }

  /**
   * Stops the question that this agent is answering, without waiting for it to end, or gives up one
   * that was interrupted.
   *
   * @return false if another process is answering
   */
  @CanIgnoreReturnValue
  public boolean stop() {
    Optional<Control> control = drivers.control(id);
    control.ifPresent(Control::stop);
    return control.isPresent()
        || !isOpen()
        || drivers
            .drive(
                id,
                unused -> {
                  Loop.fail(journal(Listener.DEAF), Halt.stopped());
                  return true;
                })
            .isPresent();
  }

  /**
   * Erases its events and its named results.
   *
   * @throws TufaException if it is answering a question
   */
  @CanIgnoreReturnValue
  public boolean delete() {
    return drivers.drive(id, unused -> means.parts().forget(id)).orElseThrow(Conversation::busy);
  }

  public Status status() {
    Optional<Control> control = drivers.control(id);
    if (control.isPresent()) {
      return control.get().waiting() ? Status.WAITING : Status.RUNNING;
    } else if (!isOpen()) {
      return Status.IDLE;
    } else if (drivers.isDriven(id)) {
      return Status.RUNNING;
    }
    // Its driver may have finished since the first look.
    return isOpen() ? Status.INTERRUPTED : Status.IDLE;
  }

  /** The events after this sequence number; 0 gives all. */
  public List<Logged> events(long after) {
    return archive.read(id, after);
  }

  private boolean isOpen() {
    return State.of(events(0)).open().isPresent();
  }

  private Journal journal(Listener listener) {
    return new Journal(archive, id, means.clock(), listener);
  }

  private static TufaException busy() {
    return new TufaException(
        ErrorCode.LIMIT_EXCEEDED,
        "This conversation is already answering a question, here or in another process. Wait for it, stop it, or start another conversation.");
  }
}
