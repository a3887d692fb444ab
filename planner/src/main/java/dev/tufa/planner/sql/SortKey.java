package dev.tufa.planner.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** One key of an order. */
public record SortKey<V>(V value, boolean descending, boolean nullsFirst) {
  public SortKey<V> on(V other) {
    return new SortKey<>(other, descending, nullsFirst);
  }

  /** The clause with a space before it, or nothing if there are no keys. */
  public static <V> String orderBy(List<SortKey<V>> keys, Dialect<V> dialect) {
    return keys.isEmpty()
        ? ""
        : keys.stream()
            .map(
                key ->
                    dialect.sortKey(key.value)
                        + (key.descending ? " DESC" : "")
                        + (key.nullsFirst ? " NULLS FIRST" : " NULLS LAST"))
            .collect(joining(", ", " ORDER BY ", ""));
  }
}
