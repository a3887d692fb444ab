package dev.tufa.planner;

import com.google.common.base.Throwables;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.function.Supplier;

/** Sees that even a fault of Tufa's own reaches the user as one message. */
final class Faults {
  private Faults() {}

  static <T> T reported(Supplier<T> work) {
    try {
      return work.get();
    } catch (TufaException e) {
      throw e;
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      if (Recursion.overflowed(e)) {
        throw new TufaException(
            ErrorCode.LIMIT_EXCEEDED,
            "The statement nests too deeply. Split it into simpler ones.",
            e);
      }
      // Calcite throws AssertionError for some SQL that it validates and then cannot convert.
      String cause = Throwables.getRootCause(e).toString().lines().findFirst().orElse("");
      throw new TufaException(
          ErrorCode.INTERNAL,
          "Tufa could not run this statement, through a fault of its own (%s). Try writing it another way, and please report it."
              .formatted(cause),
          e);
    }
  }
}
