package dev.tufa.agent.event;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Which of the model's calls wait for a person. */
public enum Approval {
  @JsonProperty("never")
  NEVER,
  /** Those that the SQL parser finds to be changes. */
  @JsonProperty("changes")
  CHANGES,
  @JsonProperty("always")
  ALWAYS;

  public boolean holds(boolean change) {
    return this == ALWAYS || (this == CHANGES && change);
  }
}
