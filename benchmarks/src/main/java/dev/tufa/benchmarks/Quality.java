package dev.tufa.benchmarks;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultiset;
import dev.tufa.benchmarks.Trial.Row;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures of how well a result agrees with the labels. */
final class Quality {
  /** The one measure that is a count and not a share. */
  static final String GROUPS = "groups";

  private Quality() {}

  static Map<String, Double> ofRows(long right, long returned, long wanted) {
    return ImmutableMap.of("precision", share(right, returned), "recall", share(right, wanted));
  }

  static Map<String, Double> ofPairs(long right, long returned, long wanted) {
    return ImmutableMap.<String, Double>builder()
        .putAll(ofRows(right, returned, wanted))
        .put("F1", share(2 * right, returned + wanted))
        .buildOrThrow();
  }

  static Map<String, Double> accuracy(List<Row> rows, IntFunction<String> label, int inputs) {
    long right =
        rows.stream().distinct().filter(row -> row.value().equals(label.apply(row.id()))).count();
    return Map.of("accuracy", share(right, Math.max(inputs, rows.size())));
  }

  /** The share of rows that have the commonest label of their group. */
  static Map<String, Double> purity(List<Row> rows, IntFunction<String> label, int inputs) {
    var counts = HashBasedTable.<String, String, Integer>create();
    grouped(rows)
        .forEach(row -> counts.row(row.value()).merge(label.apply(row.id()), 1, Integer::sum));
    long right =
        counts.rowMap().values().stream().mapToLong(group -> Collections.max(group.values())).sum();
    return ImmutableMap.of(
        "purity",
        share(right, Math.max(inputs, rows.size())),
        GROUPS,
        (double) counts.rowKeySet().size());
  }

  /** Compares the pairs of rows that share a value with those that share a label. */
  static Map<String, Double> ofGroups(List<Row> rows, IntFunction<String> label, int inputs) {
    return ofPairs(
        equalPairs(
            grouped(rows).distinct().map(row -> List.of(row.value(), label.apply(row.id())))),
        equalPairs(grouped(rows).map(Row::value)),
        equalPairs(IntStream.range(0, inputs).mapToObj(label)));
  }

  /** A row that got NULL is in no group. */
  private static Stream<Row> grouped(List<Row> rows) {
    return rows.stream().filter(row -> !row.value().isEmpty());
  }

  private static long equalPairs(Stream<?> values) {
    return ImmutableMultiset.copyOf(values.iterator()).entrySet().stream()
        .mapToLong(same -> same.getCount() * (same.getCount() - 1L) / 2)
        .sum();
  }

  private static double share(long part, long whole) {
    return whole == 0 ? 1 : (double) part / whole;
  }
}
