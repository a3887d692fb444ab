package dev.tufa.duckdb.files;

import static java.util.stream.Collectors.joining;

import dev.tufa.duckdb.sql.Spelling;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.IntStream;

/**
 * Rows of texts that the engine can read, in columns called c0, c1 and so on.
 *
 * @param sql what stands after FROM
 */
record Grid(String sql, int width) {
  private static final int USUAL_ROW_BYTES = 2_000_000;
  private static final int MOST_COLUMNS = 16_384;

  /** A file whose first line is its header, read with no guesses. */
  static Grid of(Path file, Dialect dialect, int width) {
    return of(file, dialect.delimiter(), width, "header = true");
  }

  /** Writes rows into a file of clean CSV. They may differ in length. */
  static Grid copy(Iterator<Line> rows, int leastWidth, Path file) throws IOException {
    int width = leastWidth;
    long longest = 0;
    try (Writer out = Files.newBufferedWriter(file)) {
      while (rows.hasNext()) {
        Line row = rows.next();
        int cells = Math.max(leastWidth, row.reach());
        long length = 0;
        for (int i = 0; i < cells; i++) {
          String cell = row.cell(i);
          out.write(i == 0 ? "\"" : "\",\"");
          out.write(cell.replace("\"", "\"\""));
          length += cell.length() + 1;
        }
        out.write("\"\n");
        width = Math.max(width, cells);
        longest = Math.max(longest, length);
      }
    }
    // DuckDB fills up short rows only on one thread, if a cell may hold a line break.
    return of(
        file,
        ',',
        width,
        "header = false, new_line = '\\n', max_line_size = "
            + Math.max(USUAL_ROW_BYTES, 3 * longest + 1)
            + (width > leastWidth ? ", null_padding = true, parallel = false" : ""));
  }

  private static Grid of(Path file, char delimiter, int width, String more) {
    if (width > MOST_COLUMNS) {
      throw FileJob.refusal("It has more than 16,384 columns. Check its delimiter and line ends.");
    }
    return new Grid(
        "read_csv(%s, auto_detect = false, hive_partitioning = false, delim = %s, quote = '\"', escape = '\"', %s, columns = {%s})"
            .formatted(
                Spelling.path(file),
                Spelling.string(String.valueOf(delimiter)),
                more,
                IntStream.range(0, width)
                    .mapToObj(i -> "c" + i + ": 'VARCHAR'")
                    .collect(joining(", "))),
        width);
  }

  /** Holds for a row with nothing in it. */
  String blank() {
    // A condition for each column would take long to plan in a wide file.
    return "(CASE WHEN %s IS NULL THEN trim(concat(%s)) = '' END)"
        .formatted(
            Notation.value("c0"),
            IntStream.range(0, width).mapToObj(i -> "c" + i).collect(joining(", ")));
  }

  Grid without(String condition) {
    return new Grid("(SELECT * FROM %s WHERE %s IS NOT TRUE)".formatted(sql, condition), width);
  }
}
