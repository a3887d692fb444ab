package dev.tufa.models.embedding;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Progress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Embeds only the texts whose vectors are not in a cache, and saves those as it goes. */
final class CachedEmbedding {
  private CachedEmbedding() {}

  /** The step is the number of texts between two saves, reports and checks for cancellation. */
  static float[][] embed(
      List<String> texts,
      Path cacheFile,
      int step,
      Function<List<String>, List<float[]>> model,
      Progress progress,
      Cancellation cancellation) {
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
      for (List<Fingerprint> some : Iterables.partition(missing.keySet(), step)) {
        cancellation.check();
        List<float[]> computed = model.apply(some.stream().map(missing::get).toList());
        Map<Fingerprint, float[]> fresh = new HashMap<>();
        Streams.forEachPair(some.stream(), computed.stream(), fresh::put);
        cache.write(fresh);
        vectors.putAll(fresh);
        done += some.size();
        progress.update(
            new Progress.Step("Embedding texts", done, missing.size(), Progress.Unit.TEXTS));
      }
      return keys.stream().map(vectors::get).toArray(float[][]::new);
    }
  }
}
