package dev.tufa.duckdb.database.dialect;

import static java.util.stream.Collectors.joining;

import dev.tufa.planner.engine.Demand;
import java.util.List;

/** A test in a database's SQL, and the values for its parameters. An empty one keeps every row. */
public record Condition(String sql, List<Object> parameters) {
  public static final Condition NONE = new Condition("", List.of());

  /** Some databases refuse more. */
  private static final int MOST_PARAMETERS = 2_000;

  /** A test that every demanded row passes. */
  public static Condition of(Demand demand, List<JdbcColumn> columns) {
    List<Condition> alternatives =
        demand.alternatives().stream()
            .map(
                restrictions ->
                    joined(
                        " AND ",
                        restrictions.stream()
                            .flatMap(
                                each -> columns.get(each.column()).comparison().of(each).stream())
                            .toList()))
            .toList();
    Condition any = joined(" OR ", alternatives);
    return alternatives.contains(NONE) || any.parameters().size() > MOST_PARAMETERS ? NONE : any;
  }

  private static Condition joined(String word, List<Condition> parts) {
    return new Condition(
        parts.stream().map(Condition::sql).collect(joining(word)),
        parts.stream().flatMap(part -> part.parameters().stream()).toList());
  }
}
