package dev.tufa.operators.join;

import com.google.common.primitives.Longs;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.lucene.util.NumericUtils;

/** For each of some rows, the nearest that were met so far by meaning, and by spelling. */
final class Hits implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int[] counts;

  /** Two lists for each row, the nearest last. */
  private final long[][] lists;

  /** It keeps so many of each kind for each row. */
  Hits(int[] counts) {
    this.counts = counts;
    this.lists = new long[2 * counts.length][];
    Arrays.fill(lists, new long[0]);
  }

  /** A row's number breaks ties, so the order of merging does not matter. */
  static long of(double likeness, long number) {
    return (long) NumericUtils.floatToSortableInt((float) likeness) << Integer.SIZE | number;
  }

  void set(int row, long[] byMeaning, long[] bySpelling) {
    keep(2 * row, byMeaning);
    keep(2 * row + 1, bySpelling);
  }

  Hits merge(Hits other) {
    for (int list = 0; list < lists.length; list++) {
      if (other.lists[list].length > 0) {
        keep(list, Longs.concat(lists[list], other.lists[list]));
      }
    }
    return this;
  }

  /** The numbers of a row's neighbours. */
  IntStream numbers(int row) {
    return Arrays.stream(Longs.concat(lists[2 * row], lists[2 * row + 1]))
        .mapToInt(hit -> (int) hit)
        .distinct();
  }

  private void keep(int list, long[] hits) {
    if (hits.length > 0) {
      Arrays.sort(hits);
      lists[list] =
          Arrays.copyOfRange(hits, Math.max(0, hits.length - counts[list / 2]), hits.length);
    }
  }
}
