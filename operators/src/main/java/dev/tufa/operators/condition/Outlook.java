package dev.tufa.operators.condition;

import dev.tufa.operators.Condition;
import org.jspecify.annotations.Nullable;

/**
 * How a condition, or a part of one, stands for one row.
 *
 * @param chance that it turns out TRUE
 * @param cost the tokens that finding out is expected to take
 * @param next the part to ask about first, or null once no answer can change whether it is TRUE
 */
record Outlook(double chance, double cost, Condition.@Nullable Means next) {
  private static final Outlook PASSES = new Outlook(1, 0, null);
  private static final Outlook FAILS = new Outlook(0, 0, null);

  static Outlook of(boolean passes) {
    return passes ? PASSES : FAILS;
  }

  boolean settled() {
    return next == null;
  }

  boolean passes() {
    return settled() && chance == 1;
  }
}
