package dev.tufa.operators;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operator's input: the distinct combinations of its text columns, in an order that depends on
 * their content alone. A column holds each text once, so a row is a few numbers.
 */
public final class DistinctRows {
  /** The code of a NULL. */
  public static final int NULL = -1;

  private final List<List<String>> texts;
  private final int[][] codes;
  private final long[] weights;

  /**
   * Takes over the arrays without copying them.
   *
   * @param texts each column's distinct texts, none of them blank
   * @param codes for each column and row, a position in the column's texts or {@link #NULL}
   * @param weights how many rows of the table each row stands for
   */
  public DistinctRows(List<List<String>> texts, int[][] codes, long[] weights) {
    this.texts = texts;
    this.codes = codes;
    this.weights = weights;
  }

  public int size() {
    return weights.length;
  }

  public int columns() {
    return codes.length;
  }

  public long weight(int row) {
    return weights[row];
  }

  public List<String> texts(int column) {
    return texts.get(column);
  }

  public int code(int column, int row) {
    return codes[column][row];
  }

  public @Nullable String text(int column, int row) {
    int code = codes[column][row];
    return code == NULL ? null : texts.get(column).get(code);
  }
}
