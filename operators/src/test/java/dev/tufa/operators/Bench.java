package dev.tufa.operators;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Price;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Report;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.AnswerStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A model, an embedder and a store in memory, on which statements run one after another. */
public final class Bench implements AutoCloseable {
  final FakeLlm llm = new FakeLlm();
  final AnswerStore store = AnswerStore.open(Optional.empty());
  final List<Progress.Step> steps = new CopyOnWriteArrayList<>();
  Cancellation cancellation = new Cancellation();
  int embedded;
  private Meter meter = new Meter(Price.FREE);

  /** Starts a statement with settings written as "name=value". */
  Operators statement(String... assignments) {
    return Operators.of(context(assignments));
  }

  /** The same, for an operator that is tested on its own. */
  public StatementContext context(String... assignments) {
    Settings settings = Settings.DEFAULTS.with("seed", "1");
    for (String assignment : assignments) {
      List<String> parts = Splitter.on('=').splitToList(assignment);
      settings = settings.with(parts.get(0), parts.get(1));
    }
    meter = new Meter(new Price(1, 4, false));
    cancellation = new Cancellation();
    embedded = 0;
    Embedder embedder =
        (texts, progress, cancelled) -> {
          embedded += texts.size();
          return texts.stream().map(Bench::embed).toArray(float[][]::new);
        };
    return new StatementContext(
        settings, llm, Optional.empty(), embedder, store, meter, steps::add, cancellation);
  }

  /** That of the last statement. */
  Report report() {
    return meter.report();
  }

  static Condition means(String word) {
    return new Condition.Means(new Question.Filter(word), 0);
  }

  static List<String> numbered(int count) {
    return IntStream.range(0, count).mapToObj(i -> "text " + i).toList();
  }

  static DistinctRows column(List<String> texts) {
    return rows(1, texts.stream().map(List::of).toList());
  }

  /** An input of rows that each weigh 1. */
  static DistinctRows rows(int columns, List<List<String>> rows) {
    List<List<String>> texts = new ArrayList<>();
    int[][] codes = new int[columns][rows.size()];
    for (int column = 0; column < columns; column++) {
      Map<String, Integer> known = new LinkedHashMap<>();
      for (int row = 0; row < rows.size(); row++) {
        String text = rows.get(row).get(column);
        codes[column][row] =
            text == null ? DistinctRows.NULL : known.computeIfAbsent(text, key -> known.size());
      }
      texts.add(List.copyOf(known.keySet()));
    }
    return new DistinctRows(texts, codes, rows.stream().mapToLong(row -> 1).toArray());
  }

  static Consumer<Throwable> error(ErrorCode code, String... phrases) {
    return thrown -> {
      assertThat(thrown).isInstanceOf(TufaException.class).hasMessageContainingAll(phrases);
      assertThat(((TufaException) thrown).code()).isEqualTo(code);
    };
  }

  /** The sum of a random direction for each word. */
  private static float[] embed(String text) {
    double[] sum = new double[24];
    for (String word : Splitter.on(' ').split(text)) {
      SplittableRandom random = new SplittableRandom(word.hashCode());
      Arrays.setAll(sum, i -> sum[i] + random.nextDouble(-1, 1));
    }
    double length = Math.sqrt(Arrays.stream(sum).map(value -> value * value).sum());
    float[] vector = new float[sum.length];
    for (int i = 0; i < sum.length; i++) {
      vector[i] = (float) (sum[i] / length);
    }
    return vector;
  }

  @Override
  public void close() {
    store.close();
  }
}
