package dev.tufa.operators.cluster;

import dev.tufa.core.Cancellation;
import dev.tufa.operators.learning.Centres;
import dev.tufa.operators.learning.Vectors;

/**
 * Learns boundaries from texts whose groups are known: one ridge regression for each group, solved
 * by coordinate ascent on its dual (Shalev-Shwartz and Zhang, 2013).
 */
final class Ridge {
  private static final float PENALTY = 0.5f;
  private static final int PASSES = 20;

  /** More examples than these add little but time. */
  private static final int MOST_EXAMPLES = 3_000;

  private Ridge() {}

  /** The examples must be in a random order. */
  static Boundaries fit(float[][] examples, int[] groups, int count, Cancellation cancellation) {
    int used = Math.min(MOST_EXAMPLES, examples.length);
    float[][] directions = new float[count][examples[0].length];
    float[] offsets = new float[count];
    for (int group = 0; group < count; group++) {
      cancellation.check();
      float[] duals = new float[used];
      for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < used; i++) {
          float score = Vectors.dot(examples[i], directions[group]) + offsets[group];
          float error = (groups[i] == group ? 1 : 0) - score;
          // An example's squared length is 2: its embedding's, and the offset's constant 1.
          float step = (error - PENALTY * duals[i]) / (2 + PENALTY);
          duals[i] += step;
          offsets[group] += step;
          Vectors.add(examples[i], step, directions[group]);
        }
      }
    }
    return new Boundaries(new Centres(directions), offsets);
  }
}
