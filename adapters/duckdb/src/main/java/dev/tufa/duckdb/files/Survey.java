package dev.tufa.duckdb.files;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a reading of all of a grid has shown.
 *
 * @param fitting for each column, notations that fit all its values, the best first
 * @param filled for each column, whether it has any value
 * @param blankRows whether some row has none
 * @param totalRows whether some row is called a total
 */
record Survey(
    Grid grid,
    List<List<Notation>> fitting,
    List<Boolean> filled,
    boolean blankRows,
    boolean totalRows) {
  static final String TOTAL =
      "regexp_full_match(c0, '(?i)\\s*((grand |sub)?totals?|sum|summe|gesamt):?\\s*')";

  /** DuckDB's time to plan a query grows much faster than its width. */
  private static final int MOST_AGGREGATES = 200;

  /** The first rows suggest the notations, so that few are tried on all rows. */
  static Survey of(FileJob job, Grid grid, List<Notation> notations) {
    List<List<String>> sample =
        job.rows("SELECT * FROM %s LIMIT %d".formatted(grid.sql(), Dialect.SAMPLE_ROWS));
    List<Candidates> columns =
        IntStream.range(0, grid.width())
            .mapToObj(
                i -> new Candidates("c" + i, notations, Lists.transform(sample, row -> row.get(i))))
            .toList();
    String blank = "bool_or(" + grid.blank() + ")";
    String total = "bool_or(" + TOTAL + ")";
    Map<String, String> answers = new HashMap<>();
    List<String> questions = new ArrayList<>(List.of(blank, total));
    do {
      columns.forEach(column -> questions.addAll(column.questions()));
      for (List<String> some : Lists.partition(questions, MOST_AGGREGATES)) {
        List<String> row =
            job.rows("SELECT " + String.join(", ", some) + " FROM " + grid.sql()).get(0);
        IntStream.range(0, some.size()).forEach(i -> answers.put(some.get(i), row.get(i)));
      }
      columns.forEach(column -> column.learn(answers));
      questions.clear();
    } while (columns.stream().anyMatch(column -> !column.questions().isEmpty()));
    return new Survey(
        grid,
        columns.stream().map(Candidates::fitting).toList(),
        columns.stream().map(Candidates::isFilled).toList(),
        "true".equals(answers.get(blank)),
        "true".equals(answers.get(total)));
  }
}
