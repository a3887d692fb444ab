package dev.tufa.operators.cascade;

import dev.tufa.core.question.Answer;
import dev.tufa.operators.DistinctRows;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The distinct texts of an input's first column, each with the number of rows that hold it. */
public final class WeightedTexts {
  private final DistinctRows input;
  private final int[] codes;
  private final long[] weights;
  private final List<String> texts;

  public WeightedTexts(DistinctRows input) {
    long[] byCode = new long[input.texts(0).size()];
    for (int row = 0; row < input.size(); row++) {
      if (input.code(0, row) != DistinctRows.NULL) {
        byCode[input.code(0, row)] += input.weight(row);
      }
    }
    this.input = input;
    this.codes = IntStream.range(0, byCode.length).filter(code -> byCode[code] > 0).toArray();
    this.weights = Arrays.stream(codes).mapToLong(code -> byCode[code]).toArray();
    this.texts = Arrays.stream(codes).mapToObj(input.texts(0)::get).toList();
  }

  public int size() {
    return codes.length;
  }

  public List<String> texts() {
    return texts;
  }

  public long[] weights() {
    return weights.clone();
  }

  /** How many rows hold the texts that pass the test. */
  public long rows(IntPredicate test) {
    return IntStream.range(0, size()).filter(test).mapToLong(text -> weights[text]).sum();
  }

  /** An input of those texts that pass the test, one row for each. */
  public DistinctRows only(IntPredicate test) {
    int[] kept = IntStream.range(0, size()).filter(test).toArray();
    return new DistinctRows(
        List.of(Arrays.stream(kept).mapToObj(texts::get).toList()),
        new int[][] {IntStream.range(0, kept.length).toArray()},
        Arrays.stream(kept).mapToLong(text -> weights[text]).toArray());
  }

  /** For each row of the input its text's answer, or NONE where it has no text. */
  public List<Answer> byRow(IntFunction<Answer> answers) {
    return IntStream.range(0, input.size())
        .map(row -> Arrays.binarySearch(codes, input.code(0, row)))
        .mapToObj(text -> text < 0 ? Answer.NONE : answers.apply(text))
        .toList();
  }
}
