package dev.tufa.operators.asking;

/**
 * Why a model is being asked, in the words of the progress bar and of a budget's refusal.
 *
 * @param advice what a refusal adds to the usual cures, or empty
 * @param later judgments that are expected to follow these
 */
public record Errand(String task, String advice, long later) {
  /** Asking about everything, for which there is no cheaper way. */
  public static final Errand PLAIN = new Errand("Asking the model", "");

  public Errand(String task, String advice) {
    this(task, advice, 0);
  }

  public Errand followedBy(long judgments) {
    return new Errand(task, advice, judgments);
  }
}
