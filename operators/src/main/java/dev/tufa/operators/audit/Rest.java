package dev.tufa.operators.audit;

import dev.tufa.core.Fingerprint;
import java.util.function.IntToDoubleFunction;

/**
 * The rows of a large input that the engine still holds, with their frozen guesses. A row that is
 * fetched leaves them, and gets the next number among the driver's rows.
 */
public interface Rest {
  /** Those of the rows that have been fetched. The array is shared. */
  long[] fetchedWeights();

  /** The frozen guess of a fetched row. */
  int guess(int row);

  /** How many distinct rows have not been fetched. */
  int size();

  /** Their weight, by the label guessed. */
  long[] weightByLabel();

  /** The part of that weight whose guesses are expected to be wrong. It is no evidence. */
  double[] wrongByLabel();

  /**
   * As {@link Lottery#draw}, among all the rows that are not settled, fetched or not. A row's
   * chance is in proportion to its weight times the harm of its guess. The drawn rows are fetched.
   */
  int[] draw(IntToDoubleFunction harm, int[] settled, int count, Fingerprint ticket);
}
