package dev.tufa.core.settings;

/** How hard a statement tries to agree with asking the LLM about every row. */
public enum Mode {
  CERTIFIED,
  FAST,
  EXACT
}
