package dev.tufa.jdbc.server.client;

import java.time.Duration;

/**
 * How much a server keeps, and for how long.
 *
 * @param statements open at once on one connection
 * @param idle after which an unused connection is closed
 * @param abandoned after which a statement that nobody waits for is cancelled
 * @param pulse between the signs of life in a slow response
 */
public record Limits(
    int connections, int statements, Duration idle, Duration abandoned, Duration pulse) {
  public static final Limits USUAL =
      new Limits(
          256, 1_000, Duration.ofMinutes(30), Duration.ofSeconds(30), Duration.ofSeconds(15));
}
