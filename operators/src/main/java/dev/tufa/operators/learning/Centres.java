package dev.tufa.operators.learning;

import java.io.Serializable;
import java.util.Arrays;

/** Directions that embeddings are compared with, and the step of spherical k-means. */
public final class Centres implements Serializable {
  private static final long serialVersionUID = 1L;

  private final float[][] centres;

  /** By dimension, then by centre: sums across centres compile to vector instructions. */
  private final float[][] transposed;

  /** Takes over at least one vector without copying it. */
  public Centres(float[][] centres) {
    this.centres = centres;
    this.transposed = new float[centres[0].length][centres.length];
    for (int centre = 0; centre < centres.length; centre++) {
      for (int i = 0; i < transposed.length; i++) {
        transposed[i][centre] = centres[centre][i];
      }
    }
  }

  public int size() {
    return centres.length;
  }

  public float[] get(int centre) {
    return centres[centre];
  }

  /** The point's product with each centre, which is the cosine if both have length 1. */
  public float[] cosines(float[] point) {
    float[] cosines = new float[centres.length];
    if (centres.length < 32) {
      for (int centre = 0; centre < centres.length; centre++) {
        cosines[centre] = Vectors.dot(point, centres[centre]);
      }
    } else {
      int i = 0;
      for (; i + 3 < point.length; i += 4) {
        addFour(point, i, cosines);
      }
      for (; i < point.length; i++) {
        Vectors.add(transposed[i], point[i], cosines);
      }
    }
    return cosines;
  }

  /** Several dimensions at once spare most of the loads and stores of the sums. */
  private void addFour(float[] point, int from, float[] sums) {
    float[] first = transposed[from];
    float[] second = transposed[from + 1];
    float[] third = transposed[from + 2];
    float[] fourth = transposed[from + 3];
    float a = point[from];
    float b = point[from + 1];
    float c = point[from + 2];
    float d = point[from + 3];
    for (int i = 0; i < sums.length; i++) {
      sums[i] += a * first[i] + b * second[i] + c * third[i] + d * fourth[i];
    }
  }

  /** For each point, the centre with the highest cosine. */
  public int[] nearest(float[][] points) {
    return Arrays.stream(points).mapToInt(point -> highest(cosines(point), 1)[0]).toArray();
  }

  /** Moves each centre to the mean of itself and the points in its group, at length 1. */
  public Centres movedTo(float[][] points, int[] groups) {
    float[][] sums = Arrays.stream(centres).map(float[]::clone).toArray(float[][]::new);
    for (int i = 0; i < points.length; i++) {
      Vectors.add(points[i], 1, sums[groups[i]]);
    }
    Arrays.stream(sums).forEach(sum -> Vectors.resize(sum, 1));
    return new Centres(sums);
  }

  /**
   * The positions of so many of the highest values, from the highest down; ties keep their order.
   */
  public static int[] highest(float[] values, int count) {
    int[] best = new int[Math.min(count, values.length)];
    for (int i = 0; i < values.length; i++) {
      int rank = Math.min(i, best.length);
      for (; rank > 0 && values[i] > values[best[rank - 1]]; rank--) {
        if (rank < best.length) {
          best[rank] = best[rank - 1];
        }
      }
      if (rank < best.length) {
        best[rank] = i;
      }
    }
    return best;
  }
}
