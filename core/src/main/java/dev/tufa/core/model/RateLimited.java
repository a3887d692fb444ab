package dev.tufa.core.model;

import dev.tufa.core.TufaException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A provider turned a request away for now, at no cost. Its {@link Lanes} say when to ask again.
 */
public final class RateLimited extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final @Nullable Duration retryAfter;
  private final TufaException lasting;

  public RateLimited(Optional<Duration> retryAfter, TufaException lasting) {
    super(lasting.getMessage());
    this.retryAfter = retryAfter.orElse(null);
    this.lasting = lasting;
  }

  /** How long the provider asked to be left alone. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  /** What stops the statement if waiting does not help. */
  public TufaException lasting() {
    return lasting;
  }
}
