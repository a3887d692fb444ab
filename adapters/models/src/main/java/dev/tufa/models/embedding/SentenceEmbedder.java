package dev.tufa.models.embedding;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.models.hub.Hub;
import dev.tufa.models.hub.HubModel;
import dev.tufa.models.onnx.LocalModel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Embeds texts on every core. The model loads only if some text is not in the cache. */
public final class SentenceEmbedder implements Embedder, AutoCloseable {
  private static final HubModel SOURCE =
      new HubModel(
          "Xenova/all-MiniLM-L6-v2",
          "751bff37182d3f1213fa05d7196b954e230abad9",
          List.of(
              new HubModel.File(
                  "tokenizer.json",
                  711_661,
                  "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
              new HubModel.File(
                  "onnx/" + MiniLm.GRAPH,
                  22_972_370,
                  "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1")));
  // Change the version with the model, the pooling or the cache's layout.
  private static final String CACHE_FILE = "all-MiniLM-L6-v2.v1.sqlite";

  /** Texts for each core between two saves, reports and checks for cancellation. */
  private static final int TEXTS_PER_CORE = 64;

  private final LocalModel<MiniLm> model;
  private final Path cacheFile;

  /** Model files come from the hub, and vectors are kept under the cache folder. */
  public SentenceEmbedder(Hub hub, Path cache) {
    this.model = new LocalModel<>(hub, SOURCE, MiniLm::new);
    this.cacheFile = cache.resolve("vectors").resolve(CACHE_FILE);
  }

  @Override
  public float[][] embed(List<String> texts, Progress progress, Cancellation cancellation) {
    try (var cache = new VectorCache(cacheFile)) {
      List<Fingerprint> keys = texts.stream().map(Fingerprint::of).toList();
      Map<Fingerprint, float[]> vectors = new HashMap<>();
      for (List<Fingerprint> some : Lists.partition(keys, VectorCache.KEYS_PER_READ)) {
        cancellation.check();
        vectors.putAll(cache.read(some));
      }
      Map<Fingerprint, String> missing = new LinkedHashMap<>();
      for (int i = 0; i < texts.size(); i++) {
        if (!vectors.containsKey(keys.get(i))) {
          missing.put(keys.get(i), texts.get(i));
        }
      }
      int done = 0;
      int step = TEXTS_PER_CORE * Runtime.getRuntime().availableProcessors();
      for (var some : Iterables.partition(missing.entrySet(), step)) {
        cancellation.check();
        model.prepare(progress, cancellation);
        Map<Fingerprint, float[]> fresh = compute(some);
        cache.write(fresh);
        vectors.putAll(fresh);
        done += some.size();
        progress.update(
            new Progress.Step("Embedding texts", done, missing.size(), Progress.Unit.TEXTS));
      }
      return keys.stream().map(vectors::get).toArray(float[][]::new);
    }
  }

  private Map<Fingerprint, float[]> compute(List<Map.Entry<Fingerprint, String>> texts) {
    return texts.parallelStream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey, text -> model.use(loaded -> loaded.embed(text.getValue()))));
  }

  @Override
  public void close() {
    model.close();
  }
}
