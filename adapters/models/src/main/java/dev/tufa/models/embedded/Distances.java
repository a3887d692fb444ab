package dev.tufa.models.embedded;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * How far each token is from each other, as T5 sees it: one of 32 buckets, which hold one distance
 * each for near tokens and grow geometrically for far ones. The results are square, row by row.
 */
final class Distances {
  private static final int BUCKETS = 32;
  private static final int FARTHEST = 128;

  /** One bucket more, for the tokens that must not be looked at. */
  private static final int UNSEEN = BUCKETS;

  private Distances() {}

  /** The encoder gives half of the buckets to each direction. */
  static long[] bothWays(int tokens) {
    int half = BUCKETS / 2;
    return square(tokens, ahead -> (ahead > 0 ? half : 0) + bucket(Math.abs(ahead), half));
  }

  /** The decoder looks only back. */
  static long[] backwards(int tokens) {
    return square(tokens, ahead -> ahead > 0 ? UNSEEN : bucket(-ahead, BUCKETS));
  }

  private static long[] square(int tokens, IntUnaryOperator bucketAhead) {
    long[] line = IntStream.range(1 - tokens, tokens).map(bucketAhead).asLongStream().toArray();
    long[] square = new long[tokens * tokens];
    for (int row = 0; row < tokens; row++) {
      System.arraycopy(line, tokens - 1 - row, square, row * tokens, tokens);
    }
    return square;
  }

  private static int bucket(int distance, int buckets) {
    int exact = buckets / 2;
    if (distance < exact) {
      return distance;
    }
    double share = Math.log((double) distance / exact) / Math.log((double) FARTHEST / exact);
    // In single precision, as in training, so that a power of two falls on the right side.
    return Math.min(buckets - 1, exact + (int) (float) (share * exact));
  }
}
