package dev.tufa.operators.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tufa.core.Cancellation;
import dev.tufa.core.model.Embedder;
import dev.tufa.operators.Bench;
import dev.tufa.operators.StatementContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FeaturesTest {
  private static final int TOPICS = 6;

  @Test
  void neighboursAreOfTheSameTopic() {
    var neighbours = new Neighbours(embeddings(1_200), 5, new Cancellation());
    for (int text = 0; text < 1_200; text++) {
      List<Integer> marked = new ArrayList<>();
      neighbours.vector(text, 1).forEach(0, (position, value) -> marked.add(position));
      int topic = text % TOPICS;
      assertThat(marked).contains(text).hasSize(6).allMatch(other -> other % TOPICS == topic);
    }
  }

  /** Fitting takes its steps by that length, and diverges if it is understated. */
  @Test
  void aVectorIsAsLongAsItIsSaidToBe() {
    for (Blend blend : List.of(Blend.QUESTION, Blend.LABELS)) {
      var features = new Features(context(), Collections.nCopies(100, "the same words"), blend);
      float[] added = new float[features.dimensions()];
      float[] visited = new float[features.dimensions()];
      features.addTo(added, 7, 1);
      features.forEach(7, (position, value) -> visited[position] += value);
      assertThat(visited).isEqualTo(added);
      assertThat(features.dot(7, added)).isCloseTo(features.squaredLength(7), within(1e-4));
    }
  }

  @Test
  void termsAreTheSameInAnyLetterCaseAndDependOnTheOrderOfWords() {
    assertThat(Terms.of("Crème  BRÛLÉE,\u00a012")).isEqualTo(Terms.of("crème brûlée , 12"));
    assertThat(Terms.of("man bites dog")).hasSize(7).isNotEqualTo(Terms.of("dog bites man"));
    assertThat(Terms.of("refunded")).containsAnyOf(Terms.of("refunds"));
    assertThat(Terms.of("1234")).containsAnyOf(Terms.of("9876")).doesNotContain(Terms.of("98"));
    assertThat(Terms.of("包裹")).hasSize(4);
  }

  private static StatementContext context() {
    try (var bench = new Bench()) {
      Embedder embedder = (texts, progress, cancellation) -> embeddings(texts.size());
      return bench.context().with(embedder);
    }
  }

  private static float[][] embeddings(int count) {
    Random random = new Random(1);
    float[][] embeddings = new float[count][16];
    for (int text = 0; text < count; text++) {
      for (int i = 0; i < 16; i++) {
        embeddings[text][i] = (i == text % TOPICS ? 1 : 0) + 0.2f * random.nextFloat();
      }
      Vectors.resize(embeddings[text], 1);
    }
    return embeddings;
  }
}
