package dev.tufa.operators.join;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.IntMath;
import dev.tufa.core.Cancellation;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the texts that are spelled most like a few others, with no model and in little memory. */
public final class Lookalikes {
  private static final int TEXTS_AT_ONCE = 20_000;

  private record Hit(int text, double likeness) {}

  private Lookalikes() {}

  /** Positions among the texts, the most alike first, and about as many for each anchor. */
  public static int[] of(
      List<String> anchors, List<String> texts, int count, Cancellation cancellation) {
    int each = IntMath.divide(count, Math.max(1, anchors.size()), RoundingMode.CEILING);
    ListMultimap<Integer, Hit> hits = ArrayListMultimap.create();
    for (int start = 0; start < texts.size(); start += TEXTS_AT_ONCE) {
      List<String> part = texts.subList(start, Math.min(texts.size(), start + TEXTS_AT_ONCE));
      var grams = new Grams(Stream.concat(part.stream(), anchors.stream()).toList(), cancellation);
      var index = new GramIndex(grams, IntStream.range(0, part.size()).toArray());
      for (int anchor = part.size(); anchor < part.size() + anchors.size(); anchor++) {
        for (int near : index.nearest(grams, anchor, each, GramIndex.MOST_READ).toArray()) {
          hits.put(anchor - part.size(), new Hit(start + near, grams.cosine(anchor, near)));
        }
      }
    }
    Comparator<Hit> best =
        Comparator.comparingDouble(Hit::likeness).reversed().thenComparingInt(Hit::text);
    return hits.asMap().values().stream()
        .flatMap(found -> found.stream().sorted(best).limit(each))
        .sorted(best)
        .mapToInt(Hit::text)
        .distinct()
        .limit(count)
        .toArray();
  }
}
