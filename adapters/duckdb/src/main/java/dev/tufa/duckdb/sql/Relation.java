package dev.tufa.duckdb.sql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A node of a plan, written.
 *
 * @param from what can stand after FROM
 * @param columns how to refer to each of its columns there
 */
record Relation(String from, List<String> columns) {
  /** Its rows as a query, with the columns named by position. */
  String query() {
    return select(columns, "");
  }

  String select(List<String> values, String clauses) {
    String list =
        IntStream.range(0, values.size())
            .mapToObj(i -> values.get(i) + " AS c" + i)
            .collect(joining(", "));
    return "SELECT " + (values.isEmpty() ? "1" : list) + " FROM " + from + clauses;
  }

  List<String> columns(Iterable<Integer> positions) {
    return ImmutableList.copyOf(Iterables.transform(positions, columns::get));
  }
}
