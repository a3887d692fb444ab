package dev.tufa.operators.asking;

import dev.tufa.core.meter.Usage;

/**
 * Why a model is being asked, in the words of the progress bar and of a budget's refusal.
 *
 * @param advice what a refusal adds to the usual cures, or empty
 * @param later judgments that are expected to follow these
 * @param reserved the least that those will take, for which the budget must have room too
 */
public record Errand(String task, String advice, long later, Usage reserved) {
  /** Asking about everything, for which there is no cheaper way. */
  public static final Errand PLAIN = new Errand("Asking the model", "");

  public Errand(String task, String advice) {
    this(task, advice, 0, Usage.NONE);
  }

  public Errand followedBy(long judgments) {
    return new Errand(task, advice, judgments, reserved);
  }

  Errand reserving(Usage usage) {
    return new Errand(task, advice, later, usage);
  }
}
