package dev.tufa.agent.conversation;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.store.Claims;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Lets one thread of one process drive a conversation at a time. The system frees the claim of a
 * process that is killed. On a disk without locks, the log still refuses a second writer.
 */
final class Drivers {
  private final Supplier<Claims> claims;
  private final Map<String, Control> driving = new HashMap<>();
  private boolean closed;

  Drivers(Supplier<Claims> claims) {
    this.claims = claims;
  }

  /** Gives nothing if another drives it. */
  <T> Optional<T> drive(String conversation, Function<Control, T> work) {
    var control = new Control();
    Optional<Claims.Claim> claim = enter(conversation, control);
    if (claim.isEmpty()) {
      return Optional.empty();
    }
    try {
      return Optional.of(work.apply(control));
    } finally {
      leave(conversation, claim.get());
      control.end();
    }
  }

  private synchronized Optional<Claims.Claim> enter(String conversation, Control control) {
    if (closed) {
      throw new TufaException(ErrorCode.CANCELLED, "The agent has been closed.");
    }
    Optional<Claims.Claim> claim = claim(conversation);
    claim.ifPresent(taken -> driving.put(conversation, control));
    return claim;
  }

  private synchronized void leave(String conversation, Claims.Claim claim) {
    driving.remove(conversation);
    claim.close();
  }

  /** That of a conversation which this agent drives. */
  synchronized Optional<Control> control(String conversation) {
    return Optional.ofNullable(driving.get(conversation));
  }

  synchronized boolean isDriven(String conversation) {
    Optional<Claims.Claim> claim = claim(conversation);
    claim.ifPresent(Claims.Claim::close);
    return claim.isEmpty();
  }

  private Optional<Claims.Claim> claim(String conversation) {
    return claims.get().takeIfFree(Fingerprint.of("conversation", conversation));
  }

  /** Stops every question, and waits until its ending is logged. */
  void close() {
    List<Control> controls;
    synchronized (this) {
      closed = true;
      controls = List.copyOf(driving.values());
    }
    controls.forEach(Control::stop);
    controls.forEach(Control::awaitEnd);
  }
}
