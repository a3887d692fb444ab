package dev.tufa.operators.learning;

import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The centres of small clusters of texts, found by a few rounds of spherical k-means on samples.
 *
 * <p>A text's closeness to its nearest landmarks lets one answer teach its whole neighbourhood, and
 * lets a linear model accept several unrelated topics. It is how the unasked texts help.
 */
public final class Landmarks {
  private static final int MOST = 200;
  private static final int TEXTS_FOR_EACH = 12;
  private static final int ROUNDS = 3;
  private static final int NEAREST = 8;

  /** A landmark's weight falls by a factor of e for each 1 / SHARPNESS less of cosine. */
  private static final double SHARPNESS = 8;

  private final float[][] centres;

  public Landmarks(float[][] embeddings) {
    Random random = new Random(0);
    Supplier<float[]> anyText = () -> embeddings[random.nextInt(embeddings.length)];
    int count = Math.min(MOST, 1 + embeddings.length / TEXTS_FOR_EACH);
    this.centres = Stream.generate(anyText).limit(count).toArray(float[][]::new);
    for (int round = 0; round < ROUNDS; round++) {
      float[][] sums = Arrays.stream(centres).map(float[]::clone).toArray(float[][]::new);
      for (int i = 0; i < count * TEXTS_FOR_EACH; i++) {
        float[] embedding = anyText.get();
        Vectors.add(embedding, 1, sums[nearest(cosines(embedding), 1)[0]]);
      }
      Arrays.stream(sums).forEach(sum -> Vectors.resize(sum, 1));
      System.arraycopy(sums, 0, centres, 0, count);
    }
  }

  public int size() {
    return centres.length;
  }

  public SparseVector vector(float[] embedding, double length) {
    float[] cosines = cosines(embedding);
    return new SparseVector(
        nearest(cosines, Math.min(NEAREST, size())),
        landmark -> StrictMath.exp(SHARPNESS * cosines[landmark]),
        length);
  }

  private float[] cosines(float[] embedding) {
    float[] cosines = new float[centres.length];
    for (int i = 0; i < centres.length; i++) {
      cosines[i] = Vectors.dot(embedding, centres[i]);
    }
    return cosines;
  }

  private static int[] nearest(float[] cosines, int count) {
    float[] left = cosines.clone();
    int[] nearest = new int[count];
    for (int rank = 0; rank < count; rank++) {
      for (int i = 1; i < left.length; i++) {
        nearest[rank] = left[i] > left[nearest[rank]] ? i : nearest[rank];
      }
      left[nearest[rank]] = Float.NEGATIVE_INFINITY;
    }
    return nearest;
  }
}
