package dev.tufa.operators.join;

import dev.tufa.core.Cancellation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.lucene.util.hnsw.HnswGraphBuilder;
import org.apache.lucene.util.hnsw.HnswGraphSearcher;
import org.apache.lucene.util.hnsw.OnHeapHnswGraph;
import org.apache.lucene.util.hnsw.RandomVectorScorer;
import org.apache.lucene.util.hnsw.RandomVectorScorerSupplier;

/**
 * Finds texts of like meaning in Lucene's HNSW graph, which one thread builds the same each time.
 */
final class VectorIndex {
  private static final int LINKS = 12;
  private static final int BUILD_BEAM = 48;
  private static final int SEARCH_BEAM = 24;

  private final Likeness likeness;
  private final int[] texts;
  private final OnHeapHnswGraph graph;

  VectorIndex(Likeness likeness, int[] texts, Cancellation cancellation) {
    this.likeness = likeness;
    this.texts = texts;
    var scorers =
        new RandomVectorScorerSupplier() {
          @Override
          public RandomVectorScorer scorer(int position) {
            cancellation.check();
            return against(texts[position]);
          }

          @Override
          public RandomVectorScorerSupplier copy() {
            return this;
          }
        };
    try {
      graph =
          HnswGraphBuilder.create(scorers, LINKS, BUILD_BEAM, 0, texts.length).build(texts.length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The positions of about the nearest texts. */
  IntStream nearest(int text, int count) {
    try {
      var found =
          HnswGraphSearcher.search(
              against(text), Math.max(count, SEARCH_BEAM), graph, null, Integer.MAX_VALUE);
      return Arrays.stream(found.topDocs().scoreDocs).limit(count).mapToInt(hit -> hit.doc);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private RandomVectorScorer against(int text) {
    return new RandomVectorScorer() {
      @Override
      public float score(int position) {
        return (1 + likeness.meaning(text, texts[position])) / 2;
      }

      @Override
      public int maxOrd() {
        return texts.length;
      }
    };
  }
}
