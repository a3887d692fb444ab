package dev.tufa.models.embedding;

import com.google.common.base.Splitter;
import dev.langchain4j.data.embedding.Embedding;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.PortableEmbedder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;

/** Vectors that need no model: texts lie close together if they share words. For users' tests. */
public final class WordEmbedder implements Embedder {
  private static final int DIMENSIONS = 128;
  private static final Splitter WORDS = Splitter.onPattern("[^\\p{L}\\p{N}]+").omitEmptyStrings();

  @Override
  public float[][] embed(List<String> texts, Progress progress, Cancellation cancellation) {
    return texts.stream().map(WordEmbedder::embed).toArray(float[][]::new);
  }

  @Override
  public Optional<PortableEmbedder> portable() {
    return Optional.of(
        new PortableEmbedder(
            name(),
            false,
            List.of(Embedding.class),
            (progress, cancellation) -> folder -> new WordEmbedder()));
  }

  /** The sum of a random direction for each word. */
  private static float[] embed(String text) {
    List<String> words = WORDS.splitToList(text.toLowerCase(Locale.ROOT));
    float[] sum = new float[DIMENSIONS];
    for (String word : words.isEmpty() ? List.of(text) : words) {
      var random = new SplittableRandom(word.hashCode());
      for (int i = 0; i < sum.length; i++) {
        sum[i] += random.nextFloat(-1, 1);
      }
    }
    var vector = Embedding.from(sum);
    vector.normalize();
    return vector.vector();
  }
}
