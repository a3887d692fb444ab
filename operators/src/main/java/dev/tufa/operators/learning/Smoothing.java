package dev.tufa.operators.learning;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.ListMultimap;
import dev.tufa.core.Cancellation;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Moves each embedding towards the mean of its nearest neighbours. What a neighbourhood shares is
 * kept and what is peculiar to one text fades, so fewer answers teach as much (Wu and others,
 * "Simplifying graph convolutional networks", 2019).
 *
 * <p>Any near texts will do, so they are looked for only around a text's nearest {@link Landmarks}.
 */
public final class Smoothing {
  private static final int NEIGHBOURS = 10;

  /** The neighbours' share of the result. */
  private static final float PULL = 0.6f;

  private static final int LANDMARKS_SEARCHED = 4;

  /** Only an even sample of so many texts can be neighbours, which keeps the time linear. */
  private static final int MOST_CANDIDATES = 20_000;

  private record Neighbour(int text, float cosine) {}

  private Smoothing() {}

  /** New vectors of length 1, in the same order. */
  public static float[][] of(float[][] embeddings, Cancellation cancellation) {
    Landmarks landmarks = new Landmarks(embeddings);
    int[][] nearest = new int[embeddings.length][];
    ListMultimap<Integer, Integer> members = ArrayListMultimap.create();
    int stride = 1 + embeddings.length / MOST_CANDIDATES;
    for (int text = 0; text < embeddings.length; text++) {
      cancellation.check();
      nearest[text] = landmarks.nearestTo(embeddings[text], LANDMARKS_SEARCHED);
      if (text % stride == 0) {
        members.put(nearest[text][0], text);
      }
    }
    float[][] smoothed = new float[embeddings.length][];
    for (int text = 0; text < embeddings.length; text++) {
      cancellation.check();
      Stream<Integer> candidates =
          Arrays.stream(nearest[text]).boxed().flatMap(landmark -> members.get(landmark).stream());
      smoothed[text] = smooth(embeddings, text, candidates);
    }
    return smoothed;
  }

  private static float[] smooth(float[][] embeddings, int text, Stream<Integer> candidates) {
    List<Neighbour> neighbours =
        candidates
            .filter(other -> other != text)
            .map(other -> new Neighbour(other, Vectors.dot(embeddings[text], embeddings[other])))
            .collect(
                Comparators.greatest(NEIGHBOURS, Comparator.comparingDouble(Neighbour::cosine)));
    float[] sum = new float[embeddings[text].length];
    Vectors.add(embeddings[text], 1 - PULL, sum);
    neighbours.forEach(each -> Vectors.add(embeddings[each.text()], PULL / NEIGHBOURS, sum));
    Vectors.resize(sum, 1);
    return sum;
  }
}
