package dev.tufa.core.settings;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Budget;

/** What a server lets its clients do. */
record Allowance(Budget most, int mostConcurrency, boolean writable) {
  /** A budget in another unit than the server's passes, since both then apply. */
  void check(Budget asked) {
    boolean higher =
        asked.inDollars() ? asked.dollars() > most.dollars() : asked.tokens() > most.tokens();
    if (higher || (asked.equals(Budget.NONE) && !most.equals(Budget.NONE))) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "A client can only lower the budget, and this server's is %s. Whoever starts the server can raise it."
              .formatted(most));
    }
  }

  /** All clients' requests count against the highest limit that any of them has. */
  void checkConcurrency(int asked) {
    if (asked > mostConcurrency) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "A client can only lower the concurrency, and this server's is %s. Whoever starts the server can raise it."
              .formatted(mostConcurrency));
    }
  }
}
