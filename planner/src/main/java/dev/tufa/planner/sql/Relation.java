package dev.tufa.planner.sql;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.List;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;

/**
 * A node of a plan, written.
 *
 * @param from what can stand after FROM
 * @param columns how to refer to each of its columns there
 * @param order that of its rows, if they have one and the engine would lose it
 */
public record Relation<V>(String from, List<V> columns, List<SortKey<V>> order) {
  public Relation(String from, List<V> columns) {
    this(from, columns, List.of());
  }

  public List<V> columns(Iterable<Integer> positions) {
    return ImmutableList.copyOf(Iterables.transform(positions, columns::get));
  }

  public Relation<V> unordered() {
    return new Relation<>(from, columns);
  }

  List<SortKey<V>> keys(RelCollation collation) {
    return collation.getFieldCollations().stream()
        .map(
            key ->
                new SortKey<>(
                    columns.get(key.getFieldIndex()),
                    key.direction.isDescending(),
                    key.nullDirection == NullDirection.FIRST))
        .toList();
  }
}
