package dev.tufa.benchmarks;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A query, with all that is needed to run it and to mark its result.
 *
 * @param tables the texts of each table; Tufa sees them as the column text, their places as id
 * @param size the input's rows, in words
 * @param exhaustive the judgments that it takes to ask about every distinct text or pair
 * @param marker gives the result's measures of quality, by name
 */
record Trial(
    String sql,
    Map<String, List<String>> tables,
    String size,
    long exhaustive,
    Oracle oracle,
    Function<List<Row>, Map<String, Double>> marker) {

  /** A row of the result: an input row's id, and the second column, which is empty for NULL. */
  record Row(int id, String value) {}
}
