package dev.tufa.operators.similarity;

import com.google.common.math.IntMath;
import dev.tufa.core.image.Tickets;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.index.Indexes;
import dev.tufa.operators.index.Nearest;
import dev.tufa.operators.learning.Vectors;
import dev.tufa.operators.passage.WholeTexts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Compares texts by the cosine of their embeddings. It asks no LLM. */
public final class Similarity {
  /** Rows embedded at once, so that memory does not grow with the input. */
  private static final int ROWS_AT_ONCE = 20_000;

  /** An index's candidates are so many times the rows wanted, and at least so many. */
  private static final int SPARE = 4;

  private static final int FEWEST_CANDIDATES = 200;
  private static final Promise INDEXED =
      () -> "nearest texts found by a semantic index, not proved";

  private final StatementContext context;

  public Similarity(StatementContext context) {
    this.context = context;
  }

  /** For each row of two texts their cosine, from -1 to 1, or NONE if either is NULL. */
  public List<Answer> of(DistinctRows input) {
    List<Answer> answers = new ArrayList<>(input.size());
    for (int start = 0; start < input.size(); start += ROWS_AT_ONCE) {
      context.cancellation().check();
      answers.addAll(
          cosines(
              input,
              start,
              Math.min(input.size(), start + ROWS_AT_ONCE),
              texts -> WholeTexts.embed(context, texts)));
    }
    return answers;
  }

  /** The same as tasks. */
  public BulkAnswers of(BulkRows input) {
    if (input.holdsImages()) {
      throw Tickets.refusal("SIMILARITY");
    }
    return new BulkAnswers(
        input.pages().map(context, "Comparing texts", Similarity::cosines), Map.of());
  }

  /**
   * As {@link #of(DistinctRows)}, but where an index can tell, only for the rows that may be the
   * nearest so many.
   */
  public List<Answer> ofNearest(DistinctRows input, int count) {
    OptionalInt column = searched(input, count);
    Optional<Nearest> index =
        column.isEmpty()
            ? Optional.empty()
            : new Indexes(context).among(input.texts(column.getAsInt()));
    if (index.isEmpty()) {
      return of(input);
    }
    BitSet near = new BitSet();
    try (Nearest nearest = index.get()) {
      nearest
          .to(
              WholeTexts.embed(context, input.texts(1 - column.getAsInt()))[0],
              candidates(count),
              0)
          .forEach(near::set);
    }
    int[] rows =
        IntStream.range(0, input.size())
            .filter(
                row ->
                    input.code(0, row) != DistinctRows.NULL
                        && input.code(1, row) != DistinctRows.NULL
                        && near.get(input.code(column.getAsInt(), row)))
            .toArray();
    if (rows.length < count) {
      return of(input);
    }
    context.meter().promise(INDEXED);
    List<Answer> cosines = of(input.only(rows));
    return IntStream.range(0, input.size())
        .map(row -> Arrays.binarySearch(rows, row))
        .mapToObj(at -> at < 0 ? Answer.NONE : cosines.get(at))
        .toList();
  }

  public boolean hasIndex(DistinctRows input, int count) {
    return searched(input, count).stream()
        .anyMatch(column -> new Indexes(context).find(input.texts(column)).isPresent());
  }

  /** The column whose many texts are all compared with one. */
  private static OptionalInt searched(DistinctRows input, int count) {
    return IntStream.of(0, 1)
        .filter(
            column ->
                input.texts(1 - column).size() == 1
                    && input.texts(column).size() > 2L * candidates(count))
        .findFirst();
  }

  private static int candidates(int count) {
    return Math.max(FEWEST_CANDIDATES, IntMath.saturatedMultiply(SPARE, count));
  }

  private static AnswerPage cosines(Page page, Embedder embedder) {
    return new AnswerPage(
        page,
        cosines(page.distinct(), 0, page.size(), texts -> WholeTexts.embed(embedder, texts))::get);
  }

  private static List<Answer> cosines(
      DistinctRows input, int start, int end, Function<List<String>, float[][]> embedding) {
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
    float[][] vectors = embedding.apply(List.copyOf(positions.keySet()));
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
