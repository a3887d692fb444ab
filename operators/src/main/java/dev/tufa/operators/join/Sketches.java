package dev.tufa.operators.join;

import com.google.common.primitives.Longs;
import dev.tufa.operators.learning.Vectors;
import java.io.Serializable;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Embeddings as the signs of 512 random projections. Two sketches differ in fewer bits the smaller
 * the angle between their vectors (Charikar, 2002). They are compared in a few instructions, and
 * stay in the processor's cache where the vectors would not.
 */
final class Sketches implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final int BITS = 512;
  private static final int WORDS = BITS / Long.SIZE;

  private final long[] words;

  private Sketches(int size) {
    this(new long[size * WORDS]);
  }

  private Sketches(long[] words) {
    this.words = words;
  }

  /** For at least one vector. */
  static Sketches of(float[][] vectors) {
    return of(vectors, mean(vectors));
  }

  /** What all the vectors have in common would fix many bits, and tell none apart. */
  static float[] mean(float[][] vectors) {
    float[] mean = new float[vectors[0].length];
    for (float[] vector : vectors) {
      Vectors.add(vector, 1f / vectors.length, mean);
    }
    return mean;
  }

  /** Sketches can be compared if they were made with the same mean. */
  static Sketches of(float[][] vectors, float[] mean) {
    int[] signs =
        new SplittableRandom(0)
            .ints(mean.length * (long) Math.max(1, BITS / mean.length), 0, 2)
            .map(bit -> 2 * bit - 1)
            .toArray();
    var sketches = new Sketches(vectors.length);
    Cores.forEach(vectors.length, at -> sketches.set(at, project(vectors[at], mean, signs)));
    return sketches;
  }

  /** All of these, one after another. */
  static Sketches joined(List<Sketches> parts) {
    return new Sketches(
        Longs.concat(parts.stream().map(part -> part.words).toArray(long[][]::new)));
  }

  int size() {
    return words.length / WORDS;
  }

  /** A copy of some of them, side by side in memory. */
  Sketches only(int[] chosen) {
    var copy = new Sketches(chosen.length);
    for (int at = 0; at < chosen.length; at++) {
      System.arraycopy(words, chosen[at] * WORDS, copy.words, at * WORDS, WORDS);
    }
    return copy;
  }

  /** For each group of them, the sketch that has each bit as most of the group has it. */
  Sketches centres(int[][] groups) {
    var centres = new Sketches(groups.length);
    Cores.forEach(groups.length, group -> centres.set(group, votes(groups[group])));
    return centres;
  }

  /** The number of bits in which one of these differs from one of the others. */
  int distance(int at, Sketches others, int other) {
    int differing = 0;
    for (int word = 0; word < WORDS; word++) {
      differing += Long.bitCount(words[at * WORDS + word] ^ others.words[other * WORDS + word]);
    }
    return differing;
  }

  /** About the cosine of the two vectors, less the mean. */
  float cosine(int at, Sketches others, int other) {
    return (float) StrictMath.cos(Math.PI * distance(at, others, other) / BITS);
  }

  private float[] votes(int[] group) {
    float[] votes = new float[BITS];
    for (int member : group) {
      for (int bit = 0; bit < BITS; bit++) {
        votes[bit] += ((words[member * WORDS + bit / Long.SIZE] >>> (bit % Long.SIZE)) & 1) - 0.5f;
      }
    }
    return votes;
  }

  private void set(int at, float[] values) {
    for (int bit = 0; bit < BITS; bit++) {
      int positive = Float.floatToRawIntBits(0 - values[bit]) >>> (Integer.SIZE - 1);
      words[at * WORDS + bit / Long.SIZE] |= (long) positive << (bit % Long.SIZE);
    }
  }

  /** Random signs and a Hadamard transform serve as a random rotation, and need no matrix. */
  private static float[] project(float[] vector, float[] mean, int[] signs) {
    float[] values = new float[BITS];
    for (int i = 0; i < signs.length; i++) {
      int dimension = i % mean.length;
      values[i % BITS] += signs[i] * (vector[dimension] - mean[dimension]);
    }
    for (int half = 1; half < BITS; half *= 2) {
      for (int pair = 0; pair < BITS / 2; pair++) {
        int low = pair + (pair & -half);
        float high = values[low + half];
        values[low + half] = values[low] - high;
        values[low] += high;
      }
    }
    return values;
  }
}
