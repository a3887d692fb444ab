package dev.tufa.planner.engine;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The cause of a failure whose rows might have mixed two states of a file. */
public final class SourceChanged extends Exception {
  private static final long serialVersionUID = 1L;
  private static final int MOST_ATTEMPTS = 5;

  private SourceChanged() {}

  public static TufaException failure(Table table) {
    return new TufaException(
        ErrorCode.BAD_SOURCE,
        "The source of %s.%s changed or went away while the statement read it. Run the statement again, on a copy if the source is always being written. The answers that arrived are kept."
            .formatted(table.schema(), table.name()),
        new SourceChanged());
  }

  /** Starts the statement afresh a few times, but only for as long as it has cost nothing. */
  public static <T> T retrying(Supplier<T> statement, BooleanSupplier wasFree) {
    for (int attempt = 1; ; attempt++) {
      try {
        return statement.get();
      } catch (TufaException e) {
        if (!(e.getCause() instanceof SourceChanged)
            || attempt == MOST_ATTEMPTS
            || !wasFree.getAsBoolean()) {
          throw e;
        }
      }
    }
  }
}
