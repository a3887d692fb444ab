package dev.tufa.operators.cluster;

import com.google.common.primitives.Floats;
import dev.tufa.core.Cancellation;
import dev.tufa.operators.learning.Centres;
import java.util.Arrays;
import java.util.Random;

/**
 * Runs the k-means step of {@link Centres} to its end, from greedy k-means++ starts (Arthur and
 * Vassilvitskii, "k-means++: the advantages of careful seeding", 2007).
 */
final class KMeans {
  private static final int MOST_ROUNDS = 25;

  /** Each starting centre is the best of so many drawn. */
  private static final int DRAWS = 6;

  private final float[][] points;
  private final Centres all;
  private final Random random;
  private final Cancellation cancellation;

  KMeans(float[][] points, Random random, Cancellation cancellation) {
    this.points = points;
    this.all = new Centres(points);
    this.random = random;
    this.cancellation = cancellation;
  }

  /** The centres of the run that ends closest to the points. */
  Centres best(int count, int runs) {
    Centres best = settle(start(count));
    double bestCloseness = closeness(best);
    for (int run = 1; run < runs; run++) {
      Centres centres = settle(start(count));
      double closeness = closeness(centres);
      if (closeness > bestCloseness) {
        best = centres;
        bestCloseness = closeness;
      }
    }
    return best;
  }

  private Centres start(int count) {
    float[][] centres = new float[count][];
    centres[0] = points[random.nextInt(points.length)];
    float[] closest = all.cosines(centres[0]);
    for (int centre = 1; centre < count; centre++) {
      cancellation.check();
      float[] before = closest;
      double least = Double.POSITIVE_INFINITY;
      for (int draw = 0; draw < DRAWS; draw++) {
        float[] candidate = points[drawFar(before)];
        float[] after = all.cosines(candidate);
        for (int i = 0; i < after.length; i++) {
          after[i] = Math.max(after[i], before[i]);
        }
        double distance = distance(after);
        if (distance < least) {
          least = distance;
          closest = after;
          centres[centre] = candidate;
        }
      }
    }
    return new Centres(centres);
  }

  /** A point, with a chance in proportion to its squared distance from the centres so far. */
  private int drawFar(float[] closest) {
    double left = random.nextDouble() * distance(closest);
    for (int i = 0; i < closest.length; i++) {
      left -= 1 - closest[i];
      if (left < 0) {
        return i;
      }
    }
    return closest.length - 1;
  }

  private static double distance(float[] cosines) {
    double sum = 0;
    for (float cosine : cosines) {
      sum += 1 - cosine;
    }
    return sum;
  }

  private Centres settle(Centres start) {
    Centres centres = start;
    int[] before = {};
    for (int round = 0; round < MOST_ROUNDS; round++) {
      cancellation.check();
      int[] groups = centres.nearest(points);
      if (Arrays.equals(groups, before)) {
        break;
      }
      centres = centres.movedTo(points, groups);
      before = groups;
    }
    return centres;
  }

  private double closeness(Centres centres) {
    return Arrays.stream(points).mapToDouble(point -> Floats.max(centres.cosines(point))).sum();
  }
}
