package dev.tufa.operators.cascade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.model.Llm;
import dev.tufa.operators.Bench;
import dev.tufa.operators.StatementContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundsTest {
  /** At a concurrency of 16, the model takes 400 texts at once. */
  @ParameterizedTest
  @CsvSource({"10000, 1, 16, 800", "10000, 0, 16, 900", "2000, 1, 16, 900", "10000, 1, 4, 900"})
  void batchesFillWholeWavesOnlyWhereThatLetsACascadeKeepUp(
      int rows, int timePrice, int concurrency, int batch) {
    try (var bench = new Bench()) {
      StatementContext usual =
          bench.context("time_price=" + timePrice, "concurrency=" + concurrency);
      var context =
          new StatementContext(
              usual.settings(),
              new Wide(),
              usual.small(),
              usual.embedder(),
              usual.store(),
              usual.meter(),
              usual.progress(),
              usual.cancellation());

      assertThat(Rounds.of(context, rows).inWholeWaves(900)).isEqualTo(batch);
    }
  }

  private static final class Wide implements Llm {
    @Override
    public Profile profile() {
      return new Profile("wide", "wide", false, 25, 50, 4_000, 0, 256);
    }

    @Override
    public Reply ask(Request request) {
      throw new AssertionError("Sizing asks nothing");
    }
  }
}
