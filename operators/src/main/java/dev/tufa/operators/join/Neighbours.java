package dev.tufa.operators.join;

import dev.tufa.core.Cancellation;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.lucene.util.hnsw.NeighborQueue;

/** For the rows of one side, finds the nearest of the rows that each may match. */
final class Neighbours {
  // An index pays for itself only if it is large, and is searched often.
  private static final int LEAST_INDEXED = 200;
  private static final int LEAST_SEARCHES = 100;

  private record Index(VectorIndex vectors, GramIndex grams) {}

  private final Likeness likeness;
  private final Side side;
  private final int[] ownTexts;
  private final int[] otherTexts;
  private final Cancellation cancellation;
  private final Map<Integer, Index> indexes = new HashMap<>();

  Neighbours(Likeness likeness, Side side, Side other, Cancellation cancellation) {
    this.likeness = likeness;
    this.side = side;
    this.ownTexts = likeness.texts(side);
    this.otherTexts = likeness.texts(other);
    this.cancellation = cancellation;
  }

  /** The values with the highest scores, in no particular order. */
  static int[] best(int[] values, int count, IntToDoubleFunction score) {
    var kept = new NeighborQueue(count, false);
    for (int value : values) {
      kept.insertWithOverflow(value, (float) score.applyAsDouble(value));
    }
    return kept.nodes();
  }

  int text(int row) {
    return ownTexts[row];
  }

  /** So many of the other side's rows by meaning, and as many by spelling. */
  int[] of(int row, int count) {
    cancellation.check();
    int[] partners = side.partners(row);
    int text = ownTexts[row];
    if (partners.length <= count) {
      return partners;
    }
    if (partners.length < LEAST_INDEXED || side.blockSize(row) < LEAST_SEARCHES) {
      int[] byMeaning = best(partners, count, other -> likeness.meaning(text, otherTexts[other]));
      int[] bySpelling =
          best(partners, count, other -> likeness.grams().cosine(text, otherTexts[other]));
      return IntStream.concat(Arrays.stream(byMeaning), Arrays.stream(bySpelling))
          .distinct()
          .toArray();
    }
    Index index = indexes.computeIfAbsent(side.block(row), block -> index(partners));
    return IntStream.concat(
            index.vectors().nearest(text, count), index.grams().nearest(text, count))
        .distinct()
        .map(position -> partners[position])
        .toArray();
  }

  private Index index(int[] partners) {
    int[] texts = Arrays.stream(partners).map(other -> otherTexts[other]).toArray();
    return new Index(
        new VectorIndex(likeness, texts, cancellation), new GramIndex(likeness.grams(), texts));
  }
}
