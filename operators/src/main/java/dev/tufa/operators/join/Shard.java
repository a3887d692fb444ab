package dev.tufa.operators.join;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.Ints;
import dev.tufa.core.Cancellation;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One page of a large side, indexed by meaning and by spelling. It is searched where it lies. */
final class Shard implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * A block's pages divide among them what a search of the whole block would read, but none reads
   * less than this share of it.
   */
  private static final double LEAST_SHARE = 0.05;

  /** Fewer rows of a block are simply compared one by one. */
  private static final int LEAST_INDEXED = 32;

  private final Portraits portraits;
  private final Map<String, int[]> blocks = new HashMap<>();
  private final Map<String, Index> indexes = new HashMap<>();

  private record Index(VectorIndex vectors, GramIndex grams) implements Serializable {}

  /**
   * Rows that want neighbours.
   *
   * @param counts for each, how many of each kind
   * @param blockSizes on the side that is searched
   */
  record Query(
      Portraits rows,
      ImmutableIntArray counts,
      ImmutableMultiset<String> blockSizes,
      Painter painter)
      implements Serializable {}

  Shard(Portraits portraits, Painter painter) {
    this.portraits = portraits;
    IntStream.range(0, portraits.size())
        .boxed()
        .collect(Collectors.groupingBy(row -> BulkSide.block(portraits.page, row)))
        .forEach((block, rows) -> blocks.put(block, Ints.toArray(rows)));
    var grams = new Grams(portraits.grams, painter.weights);
    int leastRead = (int) (LEAST_SHARE * VectorIndex.MOST_READ);
    blocks.forEach(
        (block, rows) -> {
          if (rows.length >= LEAST_INDEXED) {
            var vectors =
                new VectorIndex(portraits.sketches.only(rows), leastRead, new Cancellation());
            indexes.put(block, new Index(vectors, new GramIndex(grams, rows)));
          }
        });
  }

  Hits search(Query query) {
    var hits = new Hits(query.counts().toArray());
    if (Collections.disjoint(blocks.keySet(), query.blockSizes().elementSet())) {
      return hits;
    }
    Portraits sought = query.rows();
    var soughtGrams = new Grams(sought.grams, query.painter().weights);
    var grams = new Grams(portraits.grams, query.painter().weights);
    for (int at = 0; at < sought.size(); at++) {
      int row = at;
      String block = BulkSide.block(sought.page, row);
      int[] byMeaning = blocks.getOrDefault(block, new int[0]);
      int[] bySpelling = byMeaning;
      Index index = indexes.get(block);
      if (index != null) {
        int[] members = byMeaning;
        int count = query.counts().get(row);
        double share =
            Math.max(LEAST_SHARE, (double) members.length / query.blockSizes().count(block));
        int sketches = (int) (share * VectorIndex.MOST_READ);
        int entries = (int) (share * GramIndex.MOST_READ);
        byMeaning =
            Arrays.stream(index.vectors().nearest(sought.sketches, row, count, sketches))
                .map(position -> members[position])
                .toArray();
        bySpelling =
            index
                .grams()
                .nearest(soughtGrams, row, count, entries)
                .map(position -> members[position])
                .toArray();
      }
      hits.set(
          row,
          scored(byMeaning, other -> -sought.sketches.distance(row, portraits.sketches, other)),
          scored(bySpelling, other -> soughtGrams.cosine(row, grams, other)));
    }
    return hits;
  }

  private long[] scored(int[] rows, IntToDoubleFunction score) {
    long[] scored = new long[rows.length];
    Arrays.setAll(
        scored, at -> Hits.of(score.applyAsDouble(rows[at]), portraits.page.number(rows[at])));
    return scored;
  }
}
