package dev.tufa.operators.join;

import com.google.common.collect.Lists;
import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.cost.PairSearches;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.Page;
import java.io.Serializable;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/**
 * Makes {@link Portraits} that can be compared wherever they were made, by a sample of the rows.
 */
final class Painter implements Serializable {
  private static final long serialVersionUID = 1L;

  /** No worker knows all the n-grams, so each is known by a hash below this. */
  private static final int GRAM_NUMBERS = 1 << 18;

  /** The mean vector is that of so many texts of each side. */
  private static final int EMBEDDED = 128;

  /** A worker holds so many vectors at a time. */
  private static final int TEXTS_AT_ONCE = 2_000;

  /** For each n-gram's number. */
  final float[] weights;

  private final float[] mean;
  private final boolean rough;

  Painter(StatementContext context, BulkSpace space) {
    Fingerprint ticket = Fingerprint.of("portraits");
    List<List<String>> samples =
        Stream.of(space.left(), space.right())
            .map(side -> Lists.transform(side.sample(ticket), BulkSide::text))
            .toList();
    this.rough = PairSearches.embedsRoughly((double) space.left().size() + space.right().size());
    this.weights =
        Grams.weights(cut(samples.stream().flatMap(List::stream).toList()), GRAM_NUMBERS);
    List<String> few = samples.stream().flatMap(texts -> texts.stream().limit(EMBEDDED)).toList();
    this.mean = Sketches.mean(embed(few, context.embedder(), context.cancellation()));
  }

  Bulk<Portraits> paint(StatementContext context, BulkSide side) {
    return side.rows().pages().map(context, "Embedding", this::paint);
  }

  private Portraits paint(Page page, Embedder embedder) {
    List<String> texts =
        IntStream.range(0, page.size()).mapToObj(row -> BulkSide.text(page.row(row))).toList();
    List<Sketches> sketches =
        Lists.partition(texts, TEXTS_AT_ONCE).stream()
            .map(some -> Sketches.of(embed(some, embedder, new Cancellation()), mean))
            .toList();
    return new Portraits(page, Sketches.joined(sketches), cut(texts));
  }

  private float[][] embed(List<String> texts, Embedder embedder, Cancellation cancellation) {
    return (rough ? embedder.rough() : embedder).embed(texts, Progress.SILENT, cancellation);
  }

  private static int[][] cut(List<String> texts) {
    // Lucene's own seed differs from process to process.
    ToIntFunction<BytesRef> numbering =
        gram -> StringHelper.murmurhash3_x86_32(gram, 0) & (GRAM_NUMBERS - 1);
    return texts.stream().map(text -> Grams.cut(text, numbering)).toArray(int[][]::new);
  }
}
