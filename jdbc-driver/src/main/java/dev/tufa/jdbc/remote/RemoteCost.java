package dev.tufa.jdbc.remote;

import dev.tufa.Cost;
import java.time.Duration;
import java.util.List;

/** A statement's cost as the server told it. */
public record RemoteCost(
    @Override long judgments,
    @Override long reused,
    @Override long unanswered,
    @Override long tokens,
    @Override double dollars,
    long nanoseconds,
    @Override List<String> promises,
    @Override List<String> warnings,
    @Override String summary)
    implements Cost {
  /** For a statement of whose end the server told nothing. */
  static final RemoteCost UNKNOWN =
      new RemoteCost(0, 0, 0, 0, 0, 0, List.of(), List.of(), "The server did not tell the cost.");

  public static RemoteCost of(Cost cost) {
    return new RemoteCost(
        cost.judgments(),
        cost.reused(),
        cost.unanswered(),
        cost.tokens(),
        cost.dollars(),
        cost.time().toNanos(),
        cost.promises(),
        cost.warnings(),
        cost.summary());
  }

  @Override
  public Duration time() {
    return Duration.ofNanos(nanoseconds);
  }

  @Override
  public String toString() {
    return summary;
  }
}
