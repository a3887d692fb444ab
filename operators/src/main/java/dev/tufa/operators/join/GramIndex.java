package dev.tufa.operators.join;

import dev.tufa.operators.audit.Lottery;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds texts of like spelling, from the lists of texts that have each n-gram. */
final class GramIndex {
  /**
   * A search reads the rarest n-grams' lists up to this length in all, whatever the index's size.
   */
  private static final int MOST_READ = 10_000;

  private final Grams grams;
  private final int[] texts;
  private final Map<Integer, int[]> holders = new HashMap<>();
  private final float[] shared;

  GramIndex(Grams grams, int[] texts) {
    this.grams = grams;
    this.texts = texts;
    this.shared = new float[texts.length];
    Map<Integer, IntStream.Builder> lists = new HashMap<>();
    for (int position = 0; position < texts.length; position++) {
      for (int gram : grams.of(texts[position])) {
        lists.computeIfAbsent(gram, key -> IntStream.builder()).add(position);
      }
    }
    lists.forEach((gram, list) -> holders.put(gram, list.build().toArray()));
  }

  /** The positions of about the nearest texts. */
  IntStream nearest(int text, int count) {
    IntStream.Builder met = IntStream.builder();
    int read = 0;
    for (int gram : Lottery.ascending(grams.of(text), each -> 1 / grams.weight(each))) {
      int[] positions = holders.get(gram);
      if (positions != null && read < MOST_READ) {
        read += positions.length;
        for (int position : positions) {
          if (shared[position] == 0) {
            met.add(position);
          }
          shared[position] += grams.weight(gram);
        }
      }
    }
    int[] found = met.build().toArray();
    int[] best =
        Neighbours.best(found, count, at -> shared[at] / Math.sqrt(grams.total(texts[at])));
    Arrays.stream(found).forEach(position -> shared[position] = 0);
    return Arrays.stream(best);
  }
}
