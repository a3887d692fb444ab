package dev.tufa.operators.learning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.operators.Bench;
import dev.tufa.operators.StatementContext;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbedderChoiceTest {
  private static final Embedder ROUGH = (texts, progress, cancellation) -> new float[0][];

  private record Fine(boolean cached) implements Embedder {
    @Override
    public float[][] embed(List<String> texts, Progress progress, Cancellation cancellation) {
      throw new AssertionError("Choosing embeds nothing");
    }

    @Override
    public Embedder rough() {
      return ROUGH;
    }

    @Override
    public boolean has(List<String> texts) {
      return cached;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1000000, 1, false, true",
    "1000000, 1, true, false",
    "1000000, 0, false, false",
    "1000, 1, false, false"
  })
  void roughVectorsAreForManyNewTextsWhenTimeCounts(
      int texts, int timePrice, boolean cached, boolean rough) {
    try (var bench = new Bench()) {
      var fine = new Fine(cached);
      StatementContext context = bench.context("time_price=" + timePrice).with(fine);

      assertThat(
              EmbedderChoice.forGuessing(context, Collections.nCopies(texts, "Where is my parcel?"))
                  .embedder())
          .isSameAs(rough ? ROUGH : fine);
    }
  }
}
