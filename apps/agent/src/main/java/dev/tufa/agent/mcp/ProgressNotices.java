package dev.tufa.agent.mcp;

import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Progress;
import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;

/** Tells a client of a call's progress, a few times a second at most. */
final class ProgressNotices implements Progress {
  private static final long PAUSE = Duration.ofMillis(250).toNanos();

  private final Object token;
  private final Consumer<McpSchema.ProgressNotification> client;
  private long next = System.nanoTime();
  private int sent;

  ProgressNotices(Object token, Consumer<McpSchema.ProgressNotification> client) {
    this.token = token;
    this.client = client;
  }

  /** The protocol's number must rise, while each task counts from 0, so it counts the notices. */
  @Override
  public synchronized void update(Step step) {
    long now = System.nanoTime();
    if (now - next >= 0) {
      next = now + PAUSE;
      String counts =
          step.total() == 0
              ? ""
              : ": %s of %s %s"
                  .formatted(
                      Figures.count(step.done()),
                      Figures.count(step.total()),
                      step.unit().name().toLowerCase(Locale.ROOT));
      client.accept(
          McpSchema.ProgressNotification.builder(token, ++sent)
              .message(step.task() + counts)
              .build());
    }
  }
}
