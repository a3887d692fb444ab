package dev.tufa.models.embedding;

import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.PortableEmbedder;
import dev.tufa.models.hub.HubModel;
import dev.tufa.models.hub.ModelFiles;
import dev.tufa.models.onnx.LocalModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Embeds texts on every core. The model loads only if some text is not in the cache. */
public final class SentenceEmbedder implements Embedder, AutoCloseable {
  static final HubModel SOURCE =
      new HubModel(
          "Xenova/all-MiniLM-L6-v2",
          "751bff37182d3f1213fa05d7196b954e230abad9",
          List.of(
              new HubModel.File(
                  MiniLm.TOKENIZER,
                  711_661,
                  "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
              new HubModel.File(
                  "onnx/" + MiniLm.GRAPH,
                  22_972_370,
                  "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1")));
  // Change the version with the model, the pooling or the cache's layout.
  static final String NAME = "all-MiniLM-L6-v2.v1";

  /** Texts for each core between two saves and reports. */
  private static final int TEXTS_PER_CORE = 64;

  private final LocalModel<MiniLm> model;
  private final Path cacheFile;
  private final TokenTable table;

  /** Vectors are kept under the cache folder. */
  public SentenceEmbedder(ModelFiles files, Path cache) {
    this.model = new LocalModel<>(files, SOURCE, MiniLm::new);
    this.cacheFile = cache.resolve("vectors").resolve(NAME + ".sqlite");
    this.table = new TokenTable(model, cacheFile.resolveSibling(NAME + ".tokens.sqlite"));
  }

  @Override
  public float[][] embed(List<String> texts, Progress progress, Cancellation cancellation) {
    return CachedEmbedding.embed(
        texts,
        cacheFile,
        TEXTS_PER_CORE * Runtime.getRuntime().availableProcessors(),
        some -> {
          model.prepare(progress, cancellation);
          return some.parallelStream()
              .map(
                  text -> {
                    cancellation.check();
                    return model.use(loaded -> loaded.embed(text));
                  })
              .toList();
        },
        progress,
        cancellation);
  }

  @Override
  public Embedder rough() {
    return table;
  }

  @Override
  public boolean has(List<String> texts) {
    List<Fingerprint> keys = texts.stream().map(Fingerprint::of).toList();
    try (var cache = new VectorCache(cacheFile)) {
      return cache.read(keys).keySet().containsAll(keys);
    }
  }

  @Override
  public Cancellation.Registration warm(List<String> texts) {
    return model.isDownloaded() ? Warming.start(this, texts) : () -> {};
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Optional<PortableEmbedder> portable() {
    return Optional.of(PackedMiniLm.portable(model));
  }

  @Override
  public void close() {
    model.close();
  }
}
