package dev.tufa.models.embedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.settings.Settings;
import dev.tufa.models.Loopback;
import dev.tufa.models.hub.Hub;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real model, which is downloaded once into the usual cache folder. */
class SentenceEmbedderTest {
  private static final Hub HUB = new Hub(Settings.DEFAULTS.get(Settings.CACHE), System.getenv());
  private static final List<String> TEXTS =
      List.of(
          "My parcel is late.",
          "The delivery has not arrived yet.",
          "Penguins live in Antarctica.");

  private final List<Progress.Step> steps = new ArrayList<>();
  @TempDir Path cache;

  @Test
  void textsThatMeanTheSameLieClose() {
    float[][] vectors = embed(HUB, cache, TEXTS);
    assertThat(dot(vectors[0], vectors[1])).isGreaterThan(0.4);
    assertThat(dot(vectors[0], vectors[2])).isLessThan(0.2);
    assertThat(steps).endsWith(new Progress.Step("Embedding texts", 3, 3, Progress.Unit.TEXTS));
  }

  @Test
  void anyTextHasAVectorOfLengthOneThatDependsOnItAlone() {
    List<String> odd =
        List.of(
            "",
            "包裹 🙂",
            "half \ud83d a pair \0",
            "word ".repeat(40_000),
            TEXTS.get(0),
            TEXTS.get(0));
    float[][] vectors = embed(HUB, cache, odd);
    for (float[] vector : vectors) {
      assertThat(dot(vector, vector)).isCloseTo(1, within(1e-5));
    }
    assertThat(vectors[4])
        .isEqualTo(vectors[5])
        .isEqualTo(embed(HUB, cache.resolve("other"), TEXTS)[0]);
  }

  @Test
  void aSecondRunNeedsNoModel() {
    float[][] first = embed(HUB, cache, TEXTS);
    try (var server = new Loopback()) {
      server.play(Loopback.respond(404, ""));
      assertThat(embed(new Hub(cache, Map.of("HF_ENDPOINT", server.url())), cache, TEXTS))
          .isDeepEqualTo(first);
    }
  }

  @Test
  void cancellingKeepsWhatWasEmbedded() {
    List<String> texts = IntStream.range(0, 100_000).mapToObj(Integer::toString).toList();
    var cancellation = new Cancellation();
    try (var embedder = new SentenceEmbedder(HUB, cache)) {
      embedder.embed(TEXTS, Progress.SILENT, cancellation);
      assertThatThrownBy(() -> embedder.embed(texts, step -> cancellation.cancel(), cancellation))
          .hasMessage(Cancellation.exception().getMessage());
    }
    embed(HUB, cache, texts.subList(0, 10));
    assertThat(steps).isEmpty();
  }

  private float[][] embed(Hub hub, Path folder, List<String> texts) {
    try (var embedder = new SentenceEmbedder(hub, folder)) {
      return embedder.embed(texts, steps::add, new Cancellation());
    }
  }

  private static double dot(float[] one, float[] other) {
    return IntStream.range(0, one.length).mapToDouble(i -> one[i] * other[i]).sum();
  }
}
