package dev.tufa.jdbc.server.client;

import com.google.common.base.Throwables;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.io.IOException;

/** Puts whatever a request failed with into words for its client, without a stack trace. */
public final class Faults {
  private Faults() {}

  public static TufaException explain(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof TufaException known) {
        return known;
      }
    }
    if (failure instanceof OutOfMemoryError) {
      return new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "The server ran out of memory. Ask for less, or start it with more, as with JAVA_OPTS=-Xmx8g.");
    } else if (failure instanceof IOException || failure instanceof IllegalArgumentException) {
      String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
      return new TufaException(
          ErrorCode.UNSUPPORTED, "The server cannot follow the request: " + reason);
    }
    return new TufaException(
        ErrorCode.INTERNAL,
        "Tufa met a fault of its own; please report it: " + Throwables.getRootCause(failure));
  }
}
