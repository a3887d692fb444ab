package dev.tufa.operators.learning;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Ints;
import dev.tufa.core.Cancellation;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * For each text, the others whose embeddings are nearest. They let one answer teach the texts
 * around it.
 *
 * <p>Any near texts will do, so they are looked for only around a text's nearest {@link Landmarks}.
 */
final class Neighbours {
  private static final int LANDMARKS_SEARCHED = 4;

  /** Only an even sample of so many texts can be neighbours, which keeps the time linear. */
  private static final int MOST_CANDIDATES = 20_000;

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
    ListMultimap<Integer, Integer> members = ArrayListMultimap.create();
    int stride = 1 + embeddings.length / MOST_CANDIDATES;
    for (int text = 0; text < embeddings.length; text++) {
      cancellation.check();
      around[text] = landmarks.nearestTo(embeddings[text], LANDMARKS_SEARCHED);
      List<Integer> others = members.get(around[text][0]);
      if (text % stride == 0 && others.size() < MOST_AT_LANDMARK) {
        others.add(text);
      }
    }
    for (int text = 0; text < embeddings.length; text++) {
      cancellation.check();
      IntStream.Builder candidates = IntStream.builder();
      Arrays.stream(around[text]).forEach(each -> members.get(each).forEach(candidates::add));
      nearest[text] = nearestOf(text, candidates.build());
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

  private int[] nearestOf(int text, IntStream candidates) {
    int[] others = candidates.filter(other -> other != text).toArray();
    float[] cosines = new float[others.length];
    for (int i = 0; i < others.length; i++) {
      cosines[i] = Vectors.dot(embeddings[text], embeddings[others[i]]);
    }
    return Arrays.stream(Centres.highest(cosines, count)).map(i -> others[i]).toArray();
  }
}
