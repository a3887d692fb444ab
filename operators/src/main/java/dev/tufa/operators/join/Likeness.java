package dev.tufa.operators.join;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.learning.Vectors;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * How alike two texts are, in meaning and in spelling. The texts of both sides are numbered as one.
 */
final class Likeness {
  private final Map<String, Integer> numbers = new LinkedHashMap<>();
  private final float[][] vectors;
  private final Grams grams;
  private final Supplier<Sketches> sketches;

  Likeness(StatementContext context, Space space) {
    for (Side side : List.of(space.left, space.right)) {
      Arrays.stream(side.rows())
          .forEach(row -> numbers.putIfAbsent(side.text(row), numbers.size()));
    }
    List<String> texts = List.copyOf(numbers.keySet());
    vectors = context.embedder().embed(texts, context.progress(), context.cancellation());
    sketches = Suppliers.memoize(() -> Sketches.of(vectors));
    grams = new Grams(texts, context.cancellation());
  }

  /** The number of each row's text. */
  int[] texts(Side side) {
    return Arrays.stream(side.rows())
        .map(row -> requireNonNull(numbers.get(side.text(row))))
        .toArray();
  }

  float[] vector(int text) {
    return vectors[text];
  }

  Sketches sketches() {
    return sketches.get();
  }

  Grams grams() {
    return grams;
  }

  /** The cosine of the embeddings. */
  float meaning(int text, int other) {
    return Vectors.dot(vectors[text], vectors[other]);
  }
}
