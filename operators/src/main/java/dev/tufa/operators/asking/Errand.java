package dev.tufa.operators.asking;

/**
 * Why a model is being asked, in the words of the progress bar and of a budget's refusal.
 *
 * @param later judgments that are expected to follow these
 * @param cheaperWay a sentence that names a cheaper way to run the statement, or empty
 */
public record Errand(String task, long later, String cheaperWay) {
  /** Asking about everything, for which there is no cheaper way. */
  public static final Errand PLAIN = new Errand("Asking the model", 0, "");

  public Errand followedBy(long judgments) {
    return new Errand(task, judgments, cheaperWay);
  }
}
