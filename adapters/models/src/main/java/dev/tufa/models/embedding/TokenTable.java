package dev.tufa.models.embedding;

import com.google.common.primitives.Ints;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.PortableEmbedder;
import dev.tufa.models.onnx.LocalModel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Embeds a text as a weighted mean of its tokens' own vectors, blind to their order. The
 * transformer sees each token once, when a text first has it.
 *
 * <p>Common tokens weigh less, and what all tokens share is taken out (Arora, Liang and Ma, "A
 * simple but tough-to-beat baseline for sentence embeddings", 2017). The vocabulary is sorted by
 * frequency, so Zipf's law gives the weights, and a text's vector depends on no other text.
 */
final class TokenTable implements Embedder {
  // Ids in BERT's vocabulary. Single characters come before the words.
  private static final int UNKNOWN = 100;
  private static final int START = 101;
  private static final int END = 102;
  private static final int FIRST_WORD = 1_996;

  /** The rank of a token that has half the weight of a rare one. */
  private static final float HALF_WEIGHT = 100;

  /** One word in so many shows what they all share. */
  private static final int TYPICAL_EVERY = 256;

  private static final int TOKENS_PER_STEP = 512;

  private final LocalModel<MiniLm> model;
  private final Path cacheFile;
  private volatile @Nullable Rows rows;

  /** The tokens' weighted vectors, as far as they have been needed. */
  private record Rows(WordPieces tokenizer, AtomicReferenceArray<float[]> byToken) {}

  TokenTable(LocalModel<MiniLm> model, Path cacheFile) {
    this.model = model;
    this.cacheFile = cacheFile;
  }

  @Override
  public float[][] embed(List<String> texts, Progress progress, Cancellation cancellation) {
    Rows table = rows(progress, cancellation);
    int[][] tokens = new int[texts.size()][];
    Arrays.parallelSetAll(tokens, text -> opening(table.tokenizer(), texts.get(text)));
    BitSet missing = new BitSet();
    for (int[] ofText : tokens) {
      for (int token : ofText) {
        if (table.byToken().get(token) == null) {
          missing.set(token);
        }
      }
    }
    if (!missing.isEmpty()) {
      fill(table, missing.stream().toArray(), progress, cancellation);
    }
    float[][] vectors = new float[texts.size()][];
    Arrays.parallelSetAll(vectors, text -> direction(table, tokens[text]));
    return vectors;
  }

  @Override
  public Cancellation.Registration warm(List<String> texts) {
    return model.isDownloaded() ? Warming.start(this, texts) : () -> {};
  }

  @Override
  public Optional<PortableEmbedder> portable() {
    return Optional.of(PackedMiniLm.portable(model).asRough());
  }

  private static int[] opening(WordPieces tokenizer, String text) {
    int[] tokens =
        tokenizer.encode(text.substring(0, Math.min(text.length(), MiniLm.MOST_CHARACTERS)));
    if (tokens.length == 0) {
      return new int[] {UNKNOWN};
    }
    return tokens.length > MiniLm.MOST_TOKENS ? Arrays.copyOf(tokens, MiniLm.MOST_TOKENS) : tokens;
  }

  private static float[] direction(Rows table, int[] tokens) {
    float[] sum = new float[MiniLm.DIMENSIONS];
    for (int token : tokens) {
      float[] row = table.byToken().get(token);
      for (int i = 0; i < sum.length; i++) {
        sum[i] += row[i];
      }
    }
    return MiniLm.unit(sum);
  }

  private void fill(Rows table, int[] tokens, Progress progress, Cancellation cancellation) {
    int[] typical =
        IntStream.iterate(
                FIRST_WORD,
                token -> token < table.byToken().length(),
                token -> token + TYPICAL_EVERY)
            .toArray();
    float[][] vectors = ownVectors(Ints.concat(tokens, typical), progress, cancellation);
    float[] shared = new float[MiniLm.DIMENSIONS];
    for (float[] vector : Arrays.copyOfRange(vectors, tokens.length, vectors.length)) {
      for (int i = 0; i < shared.length; i++) {
        shared[i] += vector[i] / typical.length;
      }
    }
    for (int at = 0; at < tokens.length; at++) {
      float weight = weight(tokens[at], table.tokenizer().pieces().get(tokens[at]));
      float[] row = new float[shared.length];
      for (int i = 0; i < row.length; i++) {
        row[i] = weight * (vectors[at][i] - shared[i]);
      }
      table.byToken().set(tokens[at], row);
    }
  }

  private static float weight(int token, String piece) {
    boolean slight = token < FIRST_WORD && piece.charAt(0) < 0x80;
    float rank = slight ? 5 : 1 + Math.abs(token - FIRST_WORD);
    return rank / (rank + HALF_WEIGHT);
  }

  private float[][] ownVectors(int[] tokens, Progress progress, Cancellation cancellation) {
    return CachedEmbedding.embed(
        Arrays.stream(tokens).mapToObj(Integer::toString).toList(),
        cacheFile,
        TOKENS_PER_STEP,
        some -> {
          model.prepare(progress, cancellation);
          return some.parallelStream()
              .map(token -> model.use(loaded -> loaded.embed(START, Long.parseLong(token), END)))
              .toList();
        },
        step ->
            progress.update(
                new Progress.Step("Embedding words", step.done(), step.total(), step.unit())),
        cancellation);
  }

  private Rows rows(Progress progress, Cancellation cancellation) {
    Rows table = rows;
    if (table == null) {
      WordPieces tokenizer =
          model.read(
              folder -> WordPieces.read(folder.resolve(MiniLm.TOKENIZER)), progress, cancellation);
      table = new Rows(tokenizer, new AtomicReferenceArray<>(tokenizer.pieces().size()));
      rows = table;
    }
    return table;
  }
}
