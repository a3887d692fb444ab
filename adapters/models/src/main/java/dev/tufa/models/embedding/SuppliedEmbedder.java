package dev.tufa.models.embedding;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.google.common.primitives.Floats;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.PortableEmbedder;
import dev.tufa.models.Detached;
import dev.tufa.models.hosted.SuppliedLlm;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** An application's own LangChain4j embedding model. */
public final class SuppliedEmbedder implements Embedder {
  /** Within every provider's limit for one request. */
  private static final int TEXTS_PER_REQUEST = 96;

  /** Vectors only steer and compare, and a hosted model refuses a text that is too long for it. */
  private static final int MOST_CHARACTERS = 2_000;

  private final EmbeddingModel model;
  private final Path cache;
  private final Supplier<String> name = Suppliers.memoize(this::identity);

  private record Packed(EmbeddingModel model) implements PortableEmbedder.Parcel {
    @Override
    public Embedder open(Path folder) {
      return new SuppliedEmbedder(model, folder);
    }
  }

  public SuppliedEmbedder(EmbeddingModel model, Path cache) {
    this.model = model;
    this.cache = cache;
  }

  @Override
  public float[][] embed(List<String> texts, Progress progress, Cancellation cancellation) {
    return CachedEmbedding.embed(
        texts,
        cache.resolve("vectors").resolve(Detached.interruptible(name, cancellation) + ".v1.sqlite"),
        TEXTS_PER_REQUEST,
        some -> Detached.interruptible(() -> compute(some), cancellation),
        progress,
        cancellation);
  }

  @Override
  public String name() {
    return name.get();
  }

  @Override
  public Optional<PortableEmbedder> portable() {
    return model instanceof Serializable
        ? Optional.of(
            new PortableEmbedder(
                name(),
                false,
                List.of(EmbeddingModel.class, org.slf4j.Logger.class, org.sqlite.JDBC.class),
                (progress, cancellation) -> new Packed(model)))
        : Optional.empty();
  }

  /** Many models have no name, so they are also told apart by what they make of one text. */
  private String identity() {
    float[] sample = compute(List.of("Which model is this?")).get(0);
    List<Integer> shape =
        List.of(
            sample.length,
            Floats.asList(sample).indexOf(Floats.max(sample)),
            Floats.asList(sample).indexOf(Floats.min(sample)));
    return HexFormat.of()
        .formatHex(
            Fingerprint.of(
                    model.getClass().getName(), String.valueOf(model.modelName()), shape.toString())
                .toBytes());
  }

  private List<float[]> compute(List<String> texts) {
    try {
      List<Embedding> vectors =
          model.embedAll(texts.stream().map(SuppliedEmbedder::segment).toList()).content();
      checkArgument(vectors.size() == texts.size(), "it gave another number of vectors than texts");
      vectors.forEach(Embedding::normalize);
      return vectors.stream().map(Embedding::vector).toList();
    } catch (RuntimeException e) {
      throw new TufaException(
          ErrorCode.MODEL_UNAVAILABLE,
          "The EmbeddingModel failed (%s). Check its key, address and quota, and run the statement again."
              .formatted(SuppliedLlm.quote(e.getMessage())));
    }
  }

  private static TextSegment segment(String text) {
    // Half a character is no valid text, and a provider would refuse the whole request for it.
    String start =
        CharMatcher.inRange(Character.MIN_HIGH_SURROGATE, Character.MAX_HIGH_SURROGATE)
            .trimTrailingFrom(Ascii.truncate(text.strip(), MOST_CHARACTERS, ""));
    return TextSegment.from(start.isBlank() ? "-" : start);
  }
}
