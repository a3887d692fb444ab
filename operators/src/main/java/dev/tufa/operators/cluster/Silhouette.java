package dev.tufa.operators.cluster;

import dev.tufa.operators.learning.Centres;
import dev.tufa.operators.learning.Vectors;

/**
 * How much closer points are to their own group than to the next, from -1 to 1 (Rousseeuw, 1987). A
 * point's mean cosine with a group is its product with the group's mean, so no pairs are compared.
 */
final class Silhouette {
  private Silhouette() {}

  static double of(float[][] points, int[] groups, int count) {
    float[][] sums = new float[count][points[0].length];
    int[] sizes = new int[count];
    for (int i = 0; i < points.length; i++) {
      Vectors.add(points[i], 1, sums[groups[i]]);
      sizes[groups[i]]++;
    }
    var totals = new Centres(sums);
    double width = 0;
    for (int i = 0; i < points.length; i++) {
      int own = groups[i];
      if (sizes[own] == 1 || sizes[own] == points.length) {
        continue;
      }
      float[] products = totals.cosines(points[i]);
      double within = 1 - (products[own] - 1.0) / (sizes[own] - 1);
      double next = Double.POSITIVE_INFINITY;
      for (int other = 0; other < count; other++) {
        if (other != own && sizes[other] > 0) {
          next = Math.min(next, 1 - (double) products[other] / sizes[other]);
        }
      }
      width += (next - within) / Math.max(1e-6, Math.max(next, within));
    }
    return width / points.length;
  }
}
