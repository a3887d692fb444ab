package dev.tufa.duckdb.files;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The row that names a table's columns.
 *
 * @param line has the number 0 and blank cells if there is no such row
 */
record Header(Line line) {
  private static final int ROWS_SEARCHED = 50;
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  /** Finds it among the first rows that hold something, below any title. */
  static Header find(List<Line> rows, Options options) {
    if (rows.isEmpty()) {
      throw FileJob.refusal("It is empty, so it has no columns.");
    } else if (options.is("header", "none")) {
      return new Header(new Line(0, Collections.nCopies(rows.get(0).cells().size(), "")));
    }
    return new Header(
        options
            .get("header")
            .map(
                given ->
                    rows.stream()
                        .filter(row -> row.number() == Long.parseLong(given))
                        .findFirst()
                        .orElseThrow(() -> options.fault("Row " + given + " holds no names.")))
            .orElseGet(
                () -> guess(rows.subList(0, Math.min(rows.size(), ROWS_SEARCHED)), options)));
  }

  /** A name for each of so many columns. None is blank, and no two are the same. */
  List<String> names(int width) {
    Set<String> given = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    line.cells().forEach(cell -> given.add(tidy(cell)));
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> names = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      String own = tidy(line.cell(i));
      String stem = own.isEmpty() ? "column" + (i + 1) : own;
      String name = stem;
      for (int n = 2; taken.contains(name) || (!name.equals(own) && given.contains(name)); n++) {
        name = stem + "_" + n;
      }
      taken.add(name);
      names.add(name);
    }
    return names;
  }

  private static String tidy(String cell) {
    return Line.trim(cell.replaceAll("\\s*[\\r\\n\\x00\\uFEFF]\\s*", " "));
  }

  private static Line guess(List<Line> rows, Options options) {
    int width = Dialect.usualWidth(rows);
    int most = Math.min(width, rows.stream().mapToInt(Line::filled).max().orElseThrow());
    int full = 0;
    while (rows.get(full).filled() < most
        && (rows.get(full).filled() * 2 <= most || rows.get(full).cells().size() < width)) {
      full++;
    }
    Line first = rows.get(0);
    if (full == 0) {
      return first;
    }
    Line candidate = rows.get(full);
    List<Line> above = rows.subList(0, full);
    boolean apart = candidate.number() > above.get(full - 1).number() + 1;
    boolean titles = above.stream().allMatch(row -> row.filled() == 1);
    if (IntStream.range(0, candidate.reach()).anyMatch(i -> isValue(candidate.cell(i)))) {
      // Either data under a header with blank names, or names such as dates under a title.
      if (!titles || !first.has(0) || (most <= 2 && !apart)) {
        return first;
      } else if (apart && most > 2) {
        return candidate;
      }
    } else if (apart
        || namesValues(rows, full)
        || (titles && most > 2 && (full == 1 || arePlainlyNotes(above)))) {
      return candidate;
    } else if (!first.has(0) && first.filled() == most - 1) {
      // A first column with no name holds the rows' labels.
      return first;
    }
    throw FileJob.refusal(
        "The columns' names could be in row %d or in row %d. %s"
            .formatted(
                first.number(),
                candidate.number(),
                options.advice(
                    "header", String.valueOf(first.number()), String.valueOf(candidate.number()))));
  }

  /** Other rows of one cell may be a single column's values. */
  private static boolean arePlainlyNotes(List<Line> rows) {
    return rows.stream().allMatch(row -> row.cells().size() > 1 || row.cell(0).startsWith("#"));
  }

  /** Whether a word in this row stands above a number or a date. */
  private static boolean namesValues(List<Line> rows, int index) {
    Line row = rows.get(index);
    return index + 1 < rows.size()
        && IntStream.range(0, row.reach())
            .anyMatch(i -> row.has(i) && isValue(rows.get(index + 1).cell(i)));
  }

  /** A year is as likely to be a column's name. */
  private static boolean isValue(String cell) {
    String value = Line.trim(cell);
    return !YEAR.matcher(value).matches()
        && Notation.ALL.stream().anyMatch(notation -> notation.fits(value));
  }
}
