package dev.tufa.core.meter;

/** What decided a row. */
public enum Tier {
  EMBEDDING,
  SMALL_MODEL,
  LLM
}
