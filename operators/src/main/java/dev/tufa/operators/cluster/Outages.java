package dev.tufa.operators.cluster;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.Optional;

/** Groups can be found and named without the LLM, so its absence need not fail the statement. */
final class Outages {
  private Outages() {}

  /** The message, if the model was out of reach or rejected the request. Other errors pass. */
  static Optional<String> during(Runnable asking) {
    try {
      asking.run();
      return Optional.empty();
    } catch (TufaException e) {
      if (e.code() != ErrorCode.MODEL_UNAVAILABLE) {
        throw e;
      }
      return Optional.of(e.getMessage());
    }
  }
}
