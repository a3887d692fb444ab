package dev.tufa.operators.forecast;

import dev.tufa.core.meter.Meter;

/** How much may be spent on a forecast. */
public enum Effort {
  /** Reads the store, and loads no model. */
  GLANCE,
  /** May embed texts, but asks no LLM. */
  EXPLAIN,
  /** May ask about a few dozen texts of a large input, to put steps in order. */
  PILOT,
  /** May spend up to 200 judgments on each operator. */
  SAMPLE;

  public boolean asks() {
    return this == PILOT || this == SAMPLE;
  }

  /** Only someone who asked for pilots needs to hear that one was left out. */
  public void reportSkippedPilot(Meter meter) {
    if (this == SAMPLE) {
      meter.warn(
          "A pilot did not fit the budget or the daily_budget, so its figures are no sharper than those of plain EXPLAIN.");
    }
  }
}
