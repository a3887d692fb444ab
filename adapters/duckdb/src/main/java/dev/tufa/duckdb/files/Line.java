package dev.tufa.duckdb.files;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A row of a text or of a sheet.
 *
 * @param number of its first line, as an editor or a spreadsheet shows it
 */
record Line(long number, List<String> cells) {
  static String trim(String cell) {
    return CharMatcher.whitespace().trimFrom(cell);
  }

  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  boolean has(int column) {
    return !CharMatcher.whitespace().matchesAllOf(cell(column));
  }

  int filled() {
    return (int) IntStream.range(0, cells.size()).filter(this::has).count();
  }

  /** How many cells there are up to the last that holds something. */
  int reach() {
    int reach = cells.size();
    while (reach > 0 && !has(reach - 1)) {
      reach--;
    }
    return reach;
  }

  boolean isBlank() {
    return reach() == 0;
  }

  Line resized(int width) {
    return new Line(number, IntStream.range(0, width).mapToObj(this::cell).toList());
  }
}
