package dev.tufa.planner;

import com.google.common.base.Throwables;
import dev.tufa.core.Cancellation;
import dev.tufa.core.DeepStack;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Sees that a statement's fate does not depend on how much stack its caller has left, or on what
 * the JVM has compiled. Ordinary statements stay on the caller's thread, to which an application's
 * data source may be bound.
 */
final class Recursion {
  private static final Pattern SELECT = Pattern.compile("\\bSELECT\\b", Pattern.CASE_INSENSITIVE);

  /** With more, an overflow is likely, and one inside a class's initializer would be lasting. */
  private static final int MOST_SELECTS = 30;

  private Recursion() {}

  /** The work may be done twice. */
  static <T> T withRoom(String sql, Cancellation cancellation, Supplier<T> work) {
    if (SELECT.matcher(sql).results().skip(MOST_SELECTS).findAny().isEmpty()) {
      try {
        return work.get();
      } catch (RuntimeException | AssertionError | StackOverflowError e) {
        if (!overflowed(e)) {
          throw e;
        }
      }
    }
    return DeepStack.run(work, cancellation::cancel);
  }

  /** Calcite wraps what is thrown in its rules and reflective calls. */
  static boolean overflowed(Throwable failure) {
    return Throwables.getRootCause(failure) instanceof StackOverflowError;
  }
}
