package dev.tufa.operators.joinrewrite;

import com.google.common.primitives.Ints;
import dev.tufa.operators.audit.Lottery;
import dev.tufa.operators.join.Space;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The rows that those of one block may match, in the order of their keys. The ones that a key
 * accepts, and the ones that it rejects, are then two stretches each, and are never listed.
 */
final class Partners {
  private final int[] rows;
  private final int[] keys;
  private final boolean same;
  private final Urn weights;

  /** Those of a left row's block. */
  Partners(Space space, int row, Keys all) {
    this.rows =
        Lottery.ascending(
            space.left.partners(row), other -> all.ofRight(space, other) - Keys.FAILED);
    this.keys = Arrays.stream(rows).map(other -> all.ofRight(space, other)).toArray();
    this.same = all.same;
    this.weights = new Urn(rows.length, at -> (double) space.partnerWeight(row, rows[at]));
  }

  double weight(int key, boolean accepted) {
    int[] ends = stretches(key, accepted);
    return weights.between(ends[0], ends[1]) + weights.between(ends[2], ends[3]);
  }

  /** One of them in proportion to its weight. They must weigh something. */
  int draw(int key, boolean accepted, SplittableRandom random) {
    int[] ends = stretches(key, accepted);
    int at = random.nextDouble(weight(key, accepted)) < weights.between(ends[0], ends[1]) ? 0 : 2;
    return rows[weights.draw(ends[at], ends[at + 1], random)];
  }

  int[] accepted(int key) {
    int[] ends = stretches(key, true);
    return Ints.concat(
        Arrays.copyOfRange(rows, ends[0], ends[1]), Arrays.copyOfRange(rows, ends[2], ends[3]));
  }

  /** The start and the end of one stretch, and of the other. */
  private int[] stretches(int key, boolean accepted) {
    if (key < 0) {
      return new int[] {0, accepted ? 0 : rows.length, 0, 0};
    }
    int from = start(key);
    int to = start(key + 1);
    if (accepted == same) {
      // Rows without a key come first, and are always rejected.
      return new int[] {0, accepted ? 0 : start(0), from, to};
    }
    return new int[] {accepted ? start(0) : 0, from, to, rows.length};
  }

  private int start(int key) {
    return Urn.first(0, keys.length, at -> keys[at] >= key);
  }
}
