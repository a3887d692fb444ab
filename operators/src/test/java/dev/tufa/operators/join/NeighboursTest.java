package dev.tufa.operators.join;

import static dev.tufa.operators.join.PairBench.texts;
import static dev.tufa.operators.join.PairBench.word;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Ints;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The indexes, on more texts than a search reads. */
class NeighboursTest {
  private static final int INDEXED = 24_000;
  private static final int SOUGHT = 100;
  private static final int STRIDE = INDEXED / SOUGHT;
  private static final int[] POSITIONS = IntStream.range(0, INDEXED).toArray();

  /** After the indexed texts come some of them again, with a word added. */
  private static final List<String> TEXTS =
      texts(INDEXED + SOUGHT, i -> i < INDEXED ? name(i) : name((i - INDEXED) * STRIDE) + " new");

  @Test
  void theNearestByMeaningIsFoundInItsCell() {
    try (var bench = new PairBench()) {
      Space space = Space.within(TEXTS, IntStream.range(0, TEXTS.size()).toArray());
      Sketches sketches = new Likeness(bench.statement(), space).sketches();
      var index =
          new VectorIndex(sketches.only(POSITIONS), VectorIndex.MOST_READ, new Cancellation());
      assertThat(IntStream.range(0, SOUGHT))
          .filteredOn(
              i ->
                  Ints.contains(
                      index.nearest(sketches, INDEXED + i, 30, VectorIndex.MOST_READ), i * STRIDE))
          .hasSizeGreaterThanOrEqualTo(97);
    }
  }

  @Test
  void theNearestBySpellingIsFoundBesideAWordThatAllTextsHave() {
    var grams = new Grams(TEXTS, new Cancellation());
    var index = new GramIndex(grams, POSITIONS);
    int[] found = new int[SOUGHT];
    Cores.forEach(
        SOUGHT,
        i ->
            found[i] =
                index.nearest(grams, INDEXED + i, 1, GramIndex.MOST_READ).findAny().orElseThrow());
    assertThat(found).isEqualTo(IntStream.range(0, SOUGHT).map(i -> i * STRIDE).toArray());
  }

  @Test
  void textsWithTheSameVectorOrNoSpellingAreIndexed() {
    float[][] same = IntStream.range(0, 9).mapToObj(i -> new float[] {1}).toArray(float[][]::new);
    Sketches sketches = Sketches.of(same);
    assertThat(sketches.distance(0, sketches, 8)).isZero();
    var grams = new Grams(List.of("?", "!", "a"), new Cancellation());
    var index = new GramIndex(grams, new int[] {0, 1});
    assertThat(index.nearest(grams, 2, 5, GramIndex.MOST_READ)).isEmpty();
  }

  @Test
  void aFailedStepIsThrownAsItIsOnceTheOthersHaveEnded() {
    var running = new AtomicInteger();
    RuntimeException failure = Cancellation.exception();
    assertThatThrownBy(
            () ->
                Cores.forEach(
                    INDEXED,
                    at -> {
                      if (at == INDEXED / 3) {
                        throw failure;
                      }
                      running.incrementAndGet();
                      name(at);
                      running.decrementAndGet();
                    }))
        .isSameAs(failure);
    assertThat(running).hasValue(0);
  }

  @ParameterizedTest
  @CsvSource({"50000, fine", "50001, rough"})
  void onlyVeryManyTextsGetRoughVectors(int count, String kind) {
    record Refusing(String name) implements Embedder {
      @Override
      public float[][] embed(List<String> texts, Progress progress, Cancellation cancellation) {
        throw new IllegalStateException(name);
      }

      @Override
      public Embedder rough() {
        return new Refusing("rough");
      }
    }
    Space space = Space.within(texts(count, PairBench::word), IntStream.range(0, count).toArray());
    try (var bench = new PairBench()) {
      assertThatThrownBy(
              () -> new HeldNeighbourhood(bench.statement().with(new Refusing("fine")), space))
          .hasMessage(kind);
    }
  }

  private static String name(int number) {
    return String.join(" ", "acme", word(-1 - number % 50), word(number), word(INDEXED + number));
  }
}
