package dev.tufa.core.store;

import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.meter.Unanswered;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * A statement that has ended.
 *
 * @param error why it failed, if it did
 * @param proved the least bounds that its filters and joins proved, if none merely aimed at them
 */
public record PastStatement(
    String id,
    Instant started,
    String sql,
    Optional<String> error,
    String llm,
    String mode,
    Cost cost,
    String promise,
    Optional<Promise.Proved> proved) {

  /** The figures of a {@link Report} that are kept. */
  public record Cost(long judgments, long reused, long unanswered, Bill bill, Duration time) {}

  /** A text that one statement left unanswered. */
  public record Failure(String statement, Unanswered text) {}

  public PastStatement withWords(String otherSql, Optional<String> otherError) {
    return new PastStatement(id, started, otherSql, otherError, llm, mode, cost, promise, proved);
  }
}
