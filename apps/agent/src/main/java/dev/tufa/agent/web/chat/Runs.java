package dev.tufa.agent.web.chat;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.agent.conversation.Conversation;
import dev.tufa.agent.conversation.Listener;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.server.client.Faults;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The questions that this server is answering. Each has a thread, and outlasts any request. */
final class Runs {
  private final int most;
  private final Map<String, Run> running = new HashMap<>();
  private final Cache<String, String> faults;

  Runs(int most) {
    this.most = most;
    this.faults = CacheBuilder.newBuilder().maximumSize(most).build();
  }

  @CanIgnoreReturnValue
  Run start(Conversation conversation, Consumer<Listener> work) {
    var run = new Run(conversation.events(0).size());
    var thread = new Thread(() -> drive(conversation.id(), run, work), "tufa-chat");
    thread.setDaemon(true);
    synchronized (this) {
      checkRoom(conversation.id());
      thread.start();
      running.put(conversation.id(), run);
      faults.invalidate(conversation.id());
    }
    return run;
  }

  private void checkRoom(String conversation) {
    if (running.containsKey(conversation)) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "This conversation is already answering a question. Wait for it, stop it, or start another conversation.");
    } else if (running.size() >= most) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "The server is answering %d questions, which is its limit. Wait for one, stop one, or decide one that waits for approval."
              .formatted(most));
    }
  }

  private void drive(String conversation, Run run, Consumer<Listener> work) {
    Optional<TufaException> fault = Optional.empty();
    try {
      work.accept(run);
    } catch (RuntimeException | Error e) {
      fault = Optional.of(Faults.explain(e));
    } finally {
      leave(conversation, fault);
      run.end(fault);
    }
  }

  private synchronized void leave(String conversation, Optional<TufaException> fault) {
    running.remove(conversation);
    fault.ifPresent(failure -> faults.put(conversation, failure.getMessage()));
  }

  synchronized Optional<Run> of(String conversation) {
    return Optional.ofNullable(running.get(conversation));
  }

  /** Why its last run broke off with no ending in the log, as when the disk is full. */
  Optional<String> fault(String conversation) {
    return Optional.ofNullable(faults.getIfPresent(conversation));
  }
}
