package dev.tufa.benchmarks.loops;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Price;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.models.Models;
import dev.tufa.models.embedding.WordPieces;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.audit.Lottery;
import dev.tufa.operators.learning.Blend;
import dev.tufa.operators.learning.Features;
import dev.tufa.operators.learning.Landmarks;
import dev.tufa.operators.learning.LinearModel;
import dev.tufa.operators.learning.Vectors;
import dev.tufa.operators.learning.Vocabulary;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Each operation is one text. The texts are random words, and the embeddings random directions. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@OperationsPerInvocation(HotLoops.TEXTS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public class HotLoops {
  static final int TEXTS = 4_000;
  private static final int WORDS = 5_000;
  private static final int WORDS_IN_A_TEXT = 15;
  private static final int DIMENSIONS = 384;

  private final Random random = new Random(1);
  private final List<String> words =
      Stream.generate(() -> Long.toString(random.nextLong(1L << 30), 36)).limit(WORDS).toList();
  private final List<String> texts = Stream.generate(this::text).limit(TEXTS).toList();
  private final float[][] embeddings =
      Stream.generate(this::direction).limit(TEXTS).toArray(float[][]::new);
  private final WordPieces tokenizer =
      new WordPieces(Stream.concat(Stream.of("[UNK]"), words.stream()).toList());
  private final Vocabulary vocabulary = new Vocabulary(texts);
  private final Landmarks landmarks = new Landmarks(embeddings);
  private final Features features = features();
  private final LinearModel fitted = fit();
  private final int[] rows = IntStream.range(0, TEXTS).toArray();

  @Benchmark
  public void tokenize(Blackhole sink) {
    texts.forEach(text -> sink.consume(tokenizer.encode(text)));
  }

  @Benchmark
  public void weighTerms(Blackhole sink) {
    texts.forEach(text -> sink.consume(vocabulary.vector(text, 1)));
  }

  @Benchmark
  public void findLandmarks(Blackhole sink) {
    for (float[] embedding : embeddings) {
      sink.consume(landmarks.vector(embedding, 1));
    }
  }

  /** The cosines of {@link #findLandmarks}, one at a time. The JIT does not vectorize such sums. */
  @Benchmark
  public void findLandmarksPlainly(Blackhole sink) {
    for (float[] embedding : embeddings) {
      for (int landmark = 0; landmark < landmarks.size(); landmark++) {
        sink.consume(Vectors.dot(embedding, embeddings[landmark]));
      }
    }
  }

  @Benchmark
  public double score() {
    return Arrays.stream(rows).mapToDouble(fitted::margin).sum();
  }

  @Benchmark
  public final LinearModel fit() {
    var model = new LinearModel(features);
    for (int text = 0; text < TEXTS; text++) {
      model.add(text, embeddings[text][0] > 0);
    }
    model.fit();
    return model;
  }

  @Benchmark
  public int[] orderByDoubt() {
    return Lottery.ascending(rows, row -> Math.abs(embeddings[row][0]));
  }

  private Features features() {
    try (AnswerStore store = AnswerStore.open(Optional.empty());
        var models = new Models(Settings.DEFAULTS, Map.of())) {
      var context =
          new StatementContext(
              Settings.DEFAULTS,
              models.llm(),
              Optional.empty(),
              (all, progress, cancellation) -> embeddings,
              store,
              new Meter(Price.FREE),
              Progress.SILENT,
              new Cancellation());
      return new Features(context, texts, Blend.QUESTION);
    }
  }

  private String text() {
    return random.ints(WORDS_IN_A_TEXT, 0, WORDS).mapToObj(words::get).collect(joining(" "));
  }

  private float[] direction() {
    float[] vector = new float[DIMENSIONS];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = (float) random.nextGaussian();
    }
    Vectors.resize(vector, 1);
    return vector;
  }
}
