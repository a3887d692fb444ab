package dev.tufa.operators.learning;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Floats;
import com.google.common.primitives.Ints;
import dev.tufa.core.Cancellation;
import java.util.Arrays;

/**
 * For each text, the others whose embeddings are nearest. They let one answer teach the texts
 * around it.
 *
 * <p>Any near texts will do, so they are looked for only around a text's nearest {@link Landmarks}.
 */
final class Neighbours {
  private static final int LANDMARKS_SEARCHED = 4;

  /** Texts with one embedding all fall to one landmark, and must not all be searched. */
  private static final int MOST_AT_LANDMARK = 500;

  private final float[][] embeddings;
  private final int count;
  private final int[][] nearest;

  Neighbours(float[][] embeddings, int count, Cancellation cancellation) {
    this.count = count;
    this.embeddings = embeddings;
    this.nearest = new int[embeddings.length][];
    Landmarks landmarks = new Landmarks(embeddings);
    int[][] around = new int[embeddings.length][];
    Arrays.parallelSetAll(
        around, text -> landmarks.nearestTo(embeddings[text], LANDMARKS_SEARCHED));
    ListMultimap<Integer, Integer> members = ArrayListMultimap.create();
    ListMultimap<Integer, Integer> searchers = ArrayListMultimap.create();
    for (int text = 0; text < embeddings.length; text++) {
      members.put(around[text][0], text);
      for (int landmark : around[text]) {
        searchers.put(landmark, text);
      }
    }
    Arrays.fill(nearest, new int[0]);
    float[][] closeness = new float[embeddings.length][0];
    // Landmark by landmark, so that its members stay in the processor's cache.
    for (int landmark : members.keySet()) {
      cancellation.check();
      int[] others =
          members.get(landmark).stream().limit(MOST_AT_LANDMARK).mapToInt(i -> i).toArray();
      var centres =
          new Centres(Arrays.stream(others).mapToObj(i -> embeddings[i]).toArray(float[][]::new));
      searchers.get(landmark).parallelStream()
          .forEach(text -> closeness[text] = meet(text, closeness[text], others, centres));
    }
  }

  /**
   * The text's embedding, moved towards the mean of its neighbours', at length 1. What they share
   * is kept and what is peculiar to one text fades (Wu and others, "Simplifying graph convolutional
   * networks", 2019).
   */
  float[] smoothed(int text, float pull) {
    float[] sum = new float[embeddings[text].length];
    Vectors.add(embeddings[text], 1 - pull, sum);
    for (int neighbour : nearest[text]) {
      Vectors.add(embeddings[neighbour], pull / count, sum);
    }
    Vectors.resize(sum, 1);
    return sum;
  }

  /** Marks the text and its neighbours, so that texts are alike as far as they share these. */
  SparseVector vector(int text, double length) {
    int[] marked = length == 0 ? new int[0] : Ints.concat(new int[] {text}, nearest[text]);
    return new SparseVector(marked, position -> 1, length);
  }

  /** Takes some others among the text's neighbours if they are nearer, and returns the cosines. */
  private float[] meet(int text, float[] before, int[] others, Centres theirs) {
    int[] candidates = Ints.concat(nearest[text], others);
    float[] cosines = Floats.concat(before, theirs.cosines(embeddings[text]));
    int[] best =
        Arrays.stream(Centres.highest(cosines, count + 1))
            .filter(i -> candidates[i] != text)
            .limit(count)
            .toArray();
    nearest[text] = Arrays.stream(best).map(i -> candidates[i]).toArray();
    float[] kept = new float[best.length];
    for (int i = 0; i < best.length; i++) {
      kept[i] = cosines[best[i]];
    }
    return kept;
  }
}
