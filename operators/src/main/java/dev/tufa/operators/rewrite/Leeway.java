package dev.tufa.operators.rewrite;

import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Audits;
import dev.tufa.operators.forecast.Effort;

/**
 * What the test of one rewrite may spend.
 *
 * @param binding whether the statement will use the result, and is not merely being priced
 * @param effort what may be spent if it is not binding
 * @param worth the most judgments that the rewrite can save
 * @param share its part of the chance that the statement may break its promise
 */
public record Leeway(boolean binding, Effort effort, double worth, double share) {
  /** With the proposal, a pilot stays within 200 judgments. */
  private static final int PILOT = 190;

  boolean asks() {
    return binding || effort.asks();
  }

  boolean allows(double judgments) {
    return binding || (effort.asks() && judgments <= PILOT);
  }

  double risk(Settings settings) {
    return Audits.risk(settings, share);
  }
}
