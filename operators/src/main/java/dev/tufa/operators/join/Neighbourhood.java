package dev.tufa.operators.join;

import java.util.List;

/** The rows that one {@link Search} is among, numbered from 0 on each side, and which are alike. */
interface Neighbourhood extends AutoCloseable {
  int lefts();

  /** It may grow as neighbours are found. */
  int rights();

  /** Whether the two sides are one, so that a pair and its mirror image are too. */
  boolean symmetric();

  /** Whether the right rows look for neighbours as well. */
  boolean mutual();

  /**
   * For each of these rows of one side, the other side's nearest: as many of each kind as its
   * reach.
   */
  int[][] nearest(boolean onLeft, List<Row> rows);

  boolean mayMatch(int left, int right);

  /** For any thread. */
  void measure(Candidate candidate);

  /** The pair of texts that two rows hold, as {@link Verdicts} knows it. */
  long pair(int left, int right);

  /** Hears that two rows match. */
  default void matched(int left, int right) {}

  @Override
  default void close() {}
}
