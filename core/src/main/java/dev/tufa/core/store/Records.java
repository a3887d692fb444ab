package dev.tufa.core.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Path;
import java.util.Optional;

/** All that is kept of a project's conversations. No file is made until it is first written. */
public record Records(EventLog events, Memories memories, ResultFiles results)
    implements AutoCloseable {

  /** With no folder, they end on close. */
  public static Records in(Optional<Path> folder, Project project) {
    return new Records(
        new EventLog(folder, project),
        new Memories(folder, project),
        new ResultFiles(folder, project));
  }

  /**
   * Deletes a conversation's results and events, and returns how many events it had. The events go
   * last, so that a deletion which was cut short is still listed and can be done again.
   */
  @CanIgnoreReturnValue
  public int forget(String conversation) {
    results.delete(conversation);
    return events.delete(conversation);
  }

  @Override
  public void close() {
    try (events;
        memories) {
      results.close();
    }
  }
}
