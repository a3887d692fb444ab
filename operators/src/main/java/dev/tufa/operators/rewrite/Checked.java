package dev.tufa.operators.rewrite;

import dev.tufa.core.meter.Promise;

/** The LLM agreed with a rewrite wherever it was asked, which proves no bound. */
public record Checked() implements Promise {
  @Override
  public String describe() {
    return "checked, not certified";
  }
}
