package dev.tufa.operators.join;

import dev.tufa.core.Cancellation;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.index.Indexes;
import dev.tufa.operators.index.Nearest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.lucene.util.hnsw.NeighborQueue;

/** For the rows of one side, finds the nearest of the rows that each may match. */
final class Neighbours implements AutoCloseable {
  // An index pays for itself only if it is large, and is searched often.
  private static final int LEAST_INDEXED = 200;
  private static final int LEAST_SEARCHES = 100;

  /** A search by meaning weighs so many texts for each that it returns. */
  private static final int SEARCH_BEAM = 3;

  private record Index(ByMeaning vectors, GramIndex grams) {}

  /** Gives the positions of about the nearest texts. */
  private interface ByMeaning {
    IntStream nearest(int text, int count, int beam);
  }

  private final Likeness likeness;
  private final Side side;
  private final int[] ownTexts;
  private final int[] otherTexts;
  private final Cancellation cancellation;
  private final Side other;
  private final Indexes saved;
  private final List<Nearest> opened = new ArrayList<>();
  private final Map<Integer, Index> indexes = new HashMap<>();

  Neighbours(Likeness likeness, Side side, Side other, StatementContext context) {
    this.other = other;
    this.saved = new Indexes(context);
    this.likeness = likeness;
    this.side = side;
    this.ownTexts = likeness.texts(side);
    this.otherTexts = likeness.texts(other);
    this.cancellation = context.cancellation();
  }

  /** The values with the highest scores, in no particular order. */
  static int[] best(int[] values, int count, IntToDoubleFunction score) {
    return Arrays.stream(best(values.length, count, at -> score.applyAsDouble(values[at])))
        .map(at -> values[at])
        .toArray();
  }

  /** The same among the numbers below an end. */
  static int[] best(int end, int count, IntToDoubleFunction score) {
    var kept = new NeighborQueue(count, false);
    for (int number = 0; number < end; number++) {
      kept.insertWithOverflow(number, (float) score.applyAsDouble(number));
    }
    return kept.nodes();
  }

  int text(int row) {
    return ownTexts[row];
  }

  /** Indexes the large blocks. Call it before any search. */
  void index() {
    for (int row : side.rows()) {
      int block = side.block(row);
      int[] partners = side.partners(row);
      if (!indexes.containsKey(block)
          && partners.length >= LEAST_INDEXED
          && side.blockSize(row) >= LEAST_SEARCHES) {
        indexes.put(block, index(partners));
      }
    }
  }

  /** So many of the other side's rows by meaning, and as many by spelling. For any thread. */
  int[] of(int row, int count) {
    cancellation.check();
    int[] partners = side.partners(row);
    int text = ownTexts[row];
    if (partners.length <= count) {
      return partners;
    }
    Index index = indexes.get(side.block(row));
    if (index == null) {
      int[] byMeaning =
          best(partners, count, partner -> likeness.meaning(text, otherTexts[partner]));
      int[] bySpelling =
          best(partners, count, partner -> likeness.grams().cosine(text, otherTexts[partner]));
      return IntStream.concat(Arrays.stream(byMeaning), Arrays.stream(bySpelling))
          .distinct()
          .toArray();
    }
    return IntStream.concat(
            index.vectors().nearest(text, count, SEARCH_BEAM * count),
            index.grams().nearest(likeness.grams(), text, count, GramIndex.MOST_READ))
        .distinct()
        .map(position -> partners[position])
        .toArray();
  }

  private Index index(int[] partners) {
    int[] texts = Arrays.stream(partners).map(partner -> otherTexts[partner]).toArray();
    Optional<Nearest> kept = saved.among(Arrays.stream(partners).mapToObj(other::text).toList());
    kept.ifPresent(opened::add);
    ByMeaning vectors =
        kept.isPresent()
            ? (text, count, beam) -> kept.get().to(likeness.vector(text), count, beam)
            : bySketches(texts);
    return new Index(vectors, new GramIndex(likeness.grams(), texts));
  }

  /** Of the beam whose sketches are nearest, it gives those whose embeddings are. */
  private ByMeaning bySketches(int[] texts) {
    Sketches sketches = likeness.sketches();
    var index = new VectorIndex(sketches.only(texts), VectorIndex.MOST_READ, cancellation);
    return (text, count, beam) ->
        Arrays.stream(
            best(
                index.nearest(sketches, text, beam, VectorIndex.MOST_READ),
                count,
                position -> likeness.meaning(text, texts[position])));
  }

  @Override
  public void close() {
    opened.forEach(Nearest::close);
  }
}
