package dev.tufa.operators.joinrewrite;

import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/** Draws positions in proportion to their weights, and puts each back. */
final class Urn {
  /** The weight before each position, and last that of all. */
  private final double[] starts;

  Urn(int size, IntToDoubleFunction weight) {
    starts = new double[size + 1];
    for (int at = 0; at < size; at++) {
      starts[at + 1] = starts[at] + weight.applyAsDouble(at);
    }
  }

  double total() {
    return starts[starts.length - 1];
  }

  double between(int from, int to) {
    return starts[to] - starts[from];
  }

  int draw(SplittableRandom random) {
    return draw(0, starts.length - 1, random);
  }

  int draw(int from, int to, SplittableRandom random) {
    double point = random.nextDouble(starts[from], starts[to]);
    return first(from, to, at -> starts[at + 1] > point);
  }

  /** The first position that passes a test which all later ones pass too, or else the end. */
  static int first(int from, int to, IntPredicate test) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
