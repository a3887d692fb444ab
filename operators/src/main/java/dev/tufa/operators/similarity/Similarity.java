package dev.tufa.operators.similarity;

import dev.tufa.core.question.Answer;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.learning.Vectors;
import dev.tufa.operators.passage.WholeTexts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Compares texts by the cosine of their embeddings. It asks no LLM. */
public final class Similarity {
  /** Rows embedded at once, so that memory does not grow with the input. */
  private static final int ROWS_AT_ONCE = 20_000;

  private final StatementContext context;

  public Similarity(StatementContext context) {
    this.context = context;
  }

  /** For each row of two texts their cosine, from -1 to 1, or NONE if either is NULL. */
  public List<Answer> of(DistinctRows input) {
    List<Answer> answers = new ArrayList<>(input.size());
    for (int start = 0; start < input.size(); start += ROWS_AT_ONCE) {
      context.cancellation().check();
      answers.addAll(of(input, start, Math.min(input.size(), start + ROWS_AT_ONCE)));
    }
    return answers;
  }

  private List<Answer> of(DistinctRows input, int start, int end) {
    Map<String, Integer> positions = new LinkedHashMap<>();
    int[] lefts = new int[end - start];
    int[] rights = new int[end - start];
    for (int row = start; row < end; row++) {
      String left = input.text(0, row);
      String right = input.text(1, row);
      if (left == null || right == null) {
        lefts[row - start] = DistinctRows.NULL;
      } else {
        lefts[row - start] = positions.computeIfAbsent(left, text -> positions.size());
        rights[row - start] = positions.computeIfAbsent(right, text -> positions.size());
      }
    }
    float[][] vectors = WholeTexts.embed(context, List.copyOf(positions.keySet()));
    return IntStream.range(0, lefts.length)
        .mapToObj(
            i ->
                lefts[i] == DistinctRows.NULL
                    ? Answer.NONE
                    : cosine(vectors[lefts[i]], vectors[rights[i]]))
        .toList();
  }

  /** The digits past the sixth are rounding noise, which could put equal texts below or above 1. */
  private static Answer cosine(float[] left, float[] right) {
    double lengths = Math.sqrt((double) Vectors.dot(left, left) * Vectors.dot(right, right));
    double cosine = Math.round(1e6 * Vectors.dot(left, right) / lengths) / 1e6;
    return new Answer.Value(Double.toString(cosine));
  }
}
