package dev.tufa.planner.sql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Makes queries of relations, and relations of queries, each with a new alias. */
public final class Subqueries<V> {
  private final Dialect<V> dialect;
  private int aliases;

  Subqueries(Dialect<V> dialect) {
    this.dialect = dialect;
  }

  /** A relation's rows, in no order. */
  public Query<V> query(Relation<V> rows) {
    return query(rows, rows.columns(), "");
  }

  /** Values over a relation's rows, named by position. */
  public Query<V> query(Relation<V> rows, List<V> values, String clauses) {
    String list =
        IntStream.range(0, values.size())
            .mapToObj(i -> dialect.sql(values.get(i)) + " AS c" + i)
            .collect(joining(", "));
    return new Query<>(
        "SELECT " + (values.isEmpty() ? "1" : list) + " FROM " + rows.from() + clauses, values);
  }

  /** The same as a relation, which has the order of its input. */
  public Relation<V> select(Relation<V> input, List<V> values, String clauses) {
    List<V> all = new ArrayList<>(values);
    input.order().stream()
        .map(SortKey::value)
        .filter(key -> !values.contains(key))
        .forEach(all::add);
    Relation<V> rows = of(query(input, all, clauses));
    return new Relation<>(
        rows.from(),
        rows.columns().subList(0, values.size()),
        input.order().stream()
            .map(key -> key.on(rows.columns().get(all.indexOf(key.value()))))
            .toList());
  }

  public Relation<V> of(Query<V> query) {
    return aliased("(" + query.sql() + ")", query.values());
  }

  /** What can stand after FROM, and whose columns are like these values. */
  public Relation<V> aliased(String source, List<V> values) {
    String alias = newName("t");
    List<String> names = IntStream.range(0, values.size()).mapToObj(i -> "c" + i).toList();
    return new Relation<>(
        source + " AS " + alias + (names.isEmpty() ? "" : "(" + String.join(", ", names) + ")"),
        Streams.zip(
                values.stream(),
                names.stream(),
                (value, name) -> dialect.column(value, alias + "." + name))
            .toList());
  }

  public String lastAlias() {
    return "t" + aliases;
  }

  String newName(String prefix) {
    return prefix + ++aliases;
  }
}
