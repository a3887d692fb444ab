package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.sql.Spelling;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds out how to read a CSV or TSV file. */
final class DelimitedText {
  /** Left to guess, DuckDB may drop rows as a preamble or as comments, and swap day and month. */
  private static final String FIXED =
      "header = true, skip = 0, comment = '', dateformat = '%Y-%m-%d'";

  private static final Pattern DELIMITER = Pattern.compile("[,;|\t]");

  private final String source;
  private final String dialect;
  private final Database database;

  /** What DuckDB made of a file: its options for reading, and its columns' types by name. */
  private record Layout(String options, Map<String, String> columns) {}

  DelimitedText(String source, String dialect, Database database) {
    this.source = source;
    this.dialect = dialect;
    this.database = database;
  }

  /**
   * Reads the whole file once for its dialect and types, so that no value far down can fail to fit,
   * and returns a reader that guesses nothing.
   */
  String reader() {
    Layout layout;
    try {
      layout = sniff("sample_size = -1");
    } catch (TufaException e) {
      failAtTheBadLine();
      throw e;
    }
    // One uneven row makes DuckDB settle for a delimiter that the file lacks, and so for one
    // column.
    if (layout.columns().size() == 1
        && DELIMITER.matcher(Iterables.getOnlyElement(layout.columns().keySet())).find()) {
      failAtTheBadLine();
    }
    return reader(layout);
  }

  private void failAtTheBadLine() {
    Layout mostRows = sniff("ignore_errors = true, all_varchar = true");
    database.execute("SELECT max(COLUMNS(*)) FROM " + reader(mostRows));
  }

  private String reader(Layout layout) {
    String columns =
        layout.columns().entrySet().stream()
            .map(
                column ->
                    Spelling.string(column.getKey()) + ": " + Spelling.string(column.getValue()))
            .collect(joining(", "));
    return "read_csv(%s, %s, auto_detect = false, %s, columns = {%s})"
        .formatted(source, FIXED, layout.options(), columns);
  }

  private Layout sniff(String how) {
    String sql =
        "SELECT Delimiter, Quote, Escape, TimestampFormat, unnest(Columns, recursive := true) FROM sniff_csv(%s, %s, %s, %s)"
            .formatted(source, FIXED, dialect, how);
    return database.query(
        sql,
        rows -> {
          String options = "";
          Map<String, String> columns = new LinkedHashMap<>();
          while (rows.next()) {
            options =
                "delim = %s, quote = %s, escape = %s"
                    .formatted(
                        option(rows.getString(1)),
                        option(rows.getString(2)),
                        option(rows.getString(3)));
            // Any spelling of a time but ISO's leaves open which is the day, so it stays text.
            boolean guessed =
                rows.getString(6).startsWith("TIMESTAMP") && rows.getString(4) != null;
            columns.put(rows.getString(5), guessed ? "VARCHAR" : rows.getString(6));
          }
          return new Layout(options, columns);
        });
  }

  private static String option(String sniffed) {
    return Spelling.string(sniffed.equals("(empty)") ? "" : sniffed);
  }
}
