package dev.tufa.operators.forecast;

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
}
