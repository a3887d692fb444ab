package dev.tufa.operators.cluster;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import dev.tufa.core.Cancellation;
import dev.tufa.operators.learning.Centres;
import dev.tufa.operators.learning.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;

/**
 * Finds groups among embeddings, in a time that does not grow past that for a large sample.
 *
 * <p>The mean is removed first, since what all texts share says nothing of their groups. Each point
 * is then replaced, a few times, by the mean of its nearest neighbours. That draws each dense
 * region together, so that k-means cuts between such regions and not through them (Zhang and
 * others, "Attributed graph clustering via adaptive graph convolution", 2019). Of several runs the
 * tightest is kept, and its centres settle on the points as they really are.
 */
final class GroupFinder {
  /** Finding neighbours takes the square of this. */
  private static final int MOST_SMOOTHED = 5_000;

  private static final int MOST_SETTLED = 20_000;
  private static final int MOST_FOR_COUNTING = 1_500;
  private static final int MOST_NEIGHBOURS = 10;

  /** A neighbourhood must be this much smaller than a group, or it would blur groups together. */
  private static final int NEIGHBOURHOODS_IN_GROUP = 6;

  private static final int SMOOTHINGS = 3;
  private static final int SETTLING_ROUNDS = 4;

  private static final ImmutableList<Integer> COUNTS =
      ImmutableList.of(2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 25, 30, 40, 50);

  private final Random random;
  private final Cancellation cancellation;

  GroupFinder(Random random, Cancellation cancellation) {
    this.random = random;
    this.cancellation = cancellation;
  }

  /** At most so many groups, or as many as fit best. Some may be left with no text. */
  Boundaries find(float[][] embeddings, OptionalInt wanted) {
    List<float[]> shuffled = new ArrayList<>(Arrays.asList(embeddings));
    Collections.shuffle(shuffled, random);
    float[][] sample = shuffled.stream().limit(MOST_SETTLED).toArray(float[][]::new);
    float[] mean = new float[sample[0].length];
    Arrays.stream(sample).forEach(point -> Vectors.add(point, 1f / sample.length, mean));
    float[][] points =
        Arrays.stream(sample).map(point -> away(point, mean)).toArray(float[][]::new);

    int count = Math.min(points.length, wanted.orElseGet(() -> count(points)));
    float[][] some = first(points, MOST_SMOOTHED);
    float[][] smooth = smooth(some, some.length / count / NEIGHBOURHOODS_IN_GROUP);
    // Few groups are cheap to find again, and one bad start spoils a large share of them.
    int runs = Ints.constrainToRange(200 / count, 1, 12);
    Centres centres = new KMeans(smooth, random, cancellation).best(count, runs);
    centres = centres.movedTo(some, centres.nearest(smooth));
    for (int round = 0; round < SETTLING_ROUNDS; round++) {
      cancellation.check();
      centres = centres.movedTo(points, centres.nearest(points));
    }
    float[] offsets = new float[count];
    Vectors.add(centres.cosines(mean), -1, offsets);
    return new Boundaries(centres, offsets);
  }

  /** The number of groups with the best silhouette. */
  private int count(float[][] points) {
    float[][] sample = first(points, MOST_FOR_COUNTING);
    var means = new KMeans(sample, random, cancellation);
    int best = sample.length;
    double bestWidth = Double.NEGATIVE_INFINITY;
    for (int count : COUNTS) {
      // On few texts the silhouette only rises with the count, up to groups of one or two.
      if (count <= Math.max(2, Math.sqrt(sample.length / 2.0)) && count <= sample.length / 2) {
        int[] groups = means.best(count, count <= 10 ? 3 : 1).nearest(sample);
        double width = Silhouette.of(sample, groups, count);
        if (width > bestWidth + 1e-4) {
          best = count;
          bestWidth = width;
        }
      }
    }
    return best;
  }

  private float[][] smooth(float[][] points, int neighbours) {
    if (neighbours < 2) {
      return points;
    }
    var all = new Centres(points);
    int[][] nearest = new int[points.length][];
    for (int i = 0; i < points.length; i++) {
      cancellation.check();
      nearest[i] = Centres.highest(all.cosines(points[i]), Math.min(neighbours, MOST_NEIGHBOURS));
    }
    float[][] smooth = points;
    for (int round = 0; round < SMOOTHINGS; round++) {
      float[][] next = new float[points.length][points[0].length];
      for (int i = 0; i < points.length; i++) {
        for (int neighbour : nearest[i]) {
          Vectors.add(smooth[neighbour], 1, next[i]);
        }
        Vectors.resize(next[i], 1);
      }
      smooth = next;
    }
    return smooth;
  }

  /** The direction from the mean to a point. */
  private static float[] away(float[] point, float[] mean) {
    float[] direction = point.clone();
    Vectors.add(mean, -1, direction);
    Vectors.resize(direction, 1);
    return direction;
  }

  private static float[][] first(float[][] points, int most) {
    return Arrays.copyOf(points, Math.min(most, points.length));
  }
}
