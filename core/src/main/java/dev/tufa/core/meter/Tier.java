package dev.tufa.core.meter;

/** What decided a row. */
public enum Tier {
  REWRITE("rewrite"),
  EMBEDDING("embedding filter"),
  SMALL_MODEL("small model"),
  LLM("LLM");

  private final String title;

  Tier(String title) {
    this.title = title;
  }

  /** What users know it as. */
  public String title() {
    return title;
  }
}
