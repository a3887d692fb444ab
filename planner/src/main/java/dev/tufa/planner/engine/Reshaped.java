package dev.tufa.planner.engine;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.function.Supplier;

/**
 * Says that a {@link ForeignTable}'s rows did not fit the columns that a sample had suggested. The
 * table has learnt better ones, so the statement is to be planned again.
 */
public final class Reshaped extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int MOST_ATTEMPTS = 100;

  public Reshaped(Table table) {
    super(table.schema() + "." + table.name());
  }

  /** Rows are fetched before any model is asked, so an attempt costs nothing. */
  public static <T> T retrying(Supplier<T> statement) {
    for (int attempt = 1; ; attempt++) {
      try {
        return statement.get();
      } catch (Reshaped e) {
        if (attempt == MOST_ATTEMPTS) {
          throw new TufaException(
              ErrorCode.BAD_SOURCE,
              "The columns of %s keep changing while it is read. Run the statement again."
                  .formatted(e.getMessage()));
        }
      }
    }
  }
}
