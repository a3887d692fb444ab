package dev.tufa.operators.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tufa.operators.DistinctRows;
import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some thousands of a large input's distinct rows. Its texts are decoded only when they are read.
 */
public final class Page implements Serializable {
  private static final long serialVersionUID = 1L;

  private final long[] numbers;
  private final long[] weights;
  private final int columns;
  private final byte[] bytes;

  /** Row by row, where each text ends. No text is blank, so an empty one is NULL. */
  private final int[] ends;

  /**
   * One distinct row.
   *
   * @param number its place among all the input's rows, which their content decides
   * @param weight how many rows of the table it stands for
   */
  public record Row(long number, long weight, List<@Nullable String> texts)
      implements Serializable {}

  public Page(int columns, List<Row> rows) {
    this.columns = columns;
    this.numbers = rows.stream().mapToLong(Row::number).toArray();
    this.weights = rows.stream().mapToLong(Row::weight).toArray();
    this.ends = new int[rows.size() * columns];
    var out = new ByteArrayOutputStream();
    for (int cell = 0; cell < ends.length; cell++) {
      String text = rows.get(cell / columns).texts().get(cell % columns);
      if (text != null) {
        out.writeBytes(text.getBytes(UTF_8));
      }
      ends[cell] = out.size();
    }
    this.bytes = out.toByteArray();
  }

  public int size() {
    return numbers.length;
  }

  public long number(int row) {
    return numbers[row];
  }

  public long weight(int row) {
    return weights[row];
  }

  public @Nullable String text(int column, int row) {
    int cell = row * columns + column;
    int start = cell == 0 ? 0 : ends[cell - 1];
    return start == ends[cell] ? null : new String(bytes, start, ends[cell] - start, UTF_8);
  }

  public Row row(int row) {
    @Nullable String[] texts = new String[columns];
    Arrays.setAll(texts, column -> text(column, row));
    return new Row(numbers[row], weights[row], Arrays.asList(texts));
  }

  /** As the input of an operator, in the same order. */
  public DistinctRows distinct() {
    List<List<String>> texts = new ArrayList<>();
    int[][] codes = new int[columns][size()];
    for (int column = 0; column < columns; column++) {
      Map<String, Integer> known = new LinkedHashMap<>();
      for (int row = 0; row < size(); row++) {
        String text = text(column, row);
        codes[column][row] =
            text == null ? DistinctRows.NULL : known.computeIfAbsent(text, unused -> known.size());
      }
      texts.add(List.copyOf(known.keySet()));
    }
    return new DistinctRows(texts, codes, weights);
  }
}
