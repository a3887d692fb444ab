package dev.tufa.models.embedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.settings.Settings;
import dev.tufa.models.hub.Hub;
import dev.tufa.models.onnx.LocalModel;
import dev.tufa.models.onnx.Tokenizer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real model, which is downloaded once into the usual cache folder. */
class TokenTableTest {
  private static final Hub HUB = new Hub(Settings.DEFAULTS.get(Settings.CACHE), System.getenv());
  private static final List<String> TEXTS =
      List.of(
          "My parcel is late.",
          "The delivery has not arrived yet.",
          "Penguins live in Antarctica.");

  private final List<Progress.Step> steps = new ArrayList<>();
  @TempDir Path cache;

  @Test
  void textsThatMeanTheSameLieCloser() {
    float[][] vectors = embed(cache, TEXTS);

    assertThat(dot(vectors[0], vectors[1])).isGreaterThan(dot(vectors[0], vectors[2]) + 0.15);
  }

  @Test
  void anyTextHasAVectorOfLengthOneThatDependsOnItAlone() {
    List<String> odd =
        List.of(TEXTS.get(0), "", "包裹 🙂", "half \ud83d a pair \0", "word ".repeat(40_000));

    float[][] vectors = embed(cache, odd);

    for (float[] vector : vectors) {
      assertThat(dot(vector, vector)).isCloseTo(1, within(1e-5));
    }
    assertThat(vectors[0]).isEqualTo(embed(cache.resolve("other"), TEXTS)[0]);
  }

  @Test
  void theTransformerSeesATokenOnlyOnce() {
    embed(cache, TEXTS);
    assertThat(steps).isNotEmpty();
    steps.clear();

    embed(cache, List.of("The penguins live in my parcel."));

    assertThat(steps).isEmpty();
  }

  @Test
  void cutsTextsAsTheModelsOwnTokenizerDoes() {
    List<String> texts =
        List.of(
            "Unaffordable top-ups: £12.50, isn't it?! [104729]",
            "Crème brûlée — “déjà vu”\u00a0in\tKöln\r\n",
            "包裹还没到, Привет 🙂 ok🙂",
            "x".repeat(101) + " soft\u00adhyphen a_b@example.org");
    try (var model = new LocalModel<>(HUB, SentenceEmbedder.SOURCE, MiniLm::new)) {
      model.prepare(Progress.SILENT, new Cancellation());
      model.read(
          folder -> {
            Path file = folder.resolve(MiniLm.TOKENIZER);
            WordPieces ours = WordPieces.read(file);
            try (var theirs = new Tokenizer(file)) {
              for (String text : texts) {
                long[] marked = theirs.encode(text);
                assertThat(Arrays.stream(ours.encode(text)).asLongStream().toArray())
                    .as(text)
                    .isEqualTo(Arrays.copyOfRange(marked, 1, marked.length - 1));
              }
            }
            return file;
          },
          Progress.SILENT,
          new Cancellation());
    }
  }

  private float[][] embed(Path folder, List<String> texts) {
    try (var embedder = new SentenceEmbedder(HUB, folder)) {
      return embedder.rough().embed(texts, steps::add, new Cancellation());
    }
  }

  private static double dot(float[] one, float[] other) {
    return IntStream.range(0, one.length).mapToDouble(i -> one[i] * other[i]).sum();
  }
}
