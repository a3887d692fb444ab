package dev.tufa.planner.catalog;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.Profile;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.fetch.Demands;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.validate.View;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** Takes excerpts of tables, for a bounded amount of work and without asking any model. */
public record Excerpts(Queries queries) {
  /** The most rows that are copied in from a table outside the engine. */
  private static final int MOST_FOREIGN_ROWS = 100_000;

  /** What one pass over a huge file, a view or a table outside the engine may take. */
  static final Duration PATIENCE = Duration.ofSeconds(10);

  /** All the rows if they are few enough, and otherwise the first. */
  public Excerpt first(Table table, List<Column> columns, int most) {
    if (table instanceof ForeignTable foreign) {
      var hasty = new HastyTable(foreign);
      Excerpt rows = head(hasty, columns, Math.min(most, MOST_FOREIGN_ROWS));
      return hasty.stoppedEarly()
          ? part(rows.sql(), columns, Profile.Basis.FIRST_ROWS, Optional.empty())
          : rows;
    }
    return head(table, columns, most);
  }

  /** The same, but about so many rows from all over the table if it can be read in time. */
  public Excerpt spread(Table table, List<Column> columns, int most) {
    Excerpt first = first(table, columns, most);
    if (first.basis() == Profile.Basis.ALL_ROWS
        || table instanceof ForeignTable
        || table instanceof View) {
      return first;
    }
    Optional<Long> total = count(table);
    // Rows are drawn by their position, so that the same file gives the same sample.
    return total
        .map(
            rows ->
                "SELECT %s FROM (SELECT %s, ROW_NUMBER() OVER () AS place FROM %s) WHERE hash(place) %% %s < %s"
                    .formatted(
                        IntStream.range(0, columns.size())
                            .mapToObj(i -> "c" + i)
                            .collect(joining(", ")),
                        selected(columns),
                        Queries.name(table),
                        rows,
                        most))
        .flatMap(sql -> queries.workspace().tryStore(queries.plan(sql, table), PATIENCE))
        .map(stored -> part(stored, columns, Profile.Basis.RANDOM_ROWS, total))
        .orElseGet(
            () -> new Excerpt(first.sql(), first.columns(), first.rows(), first.basis(), total));
  }

  private Excerpt head(Table table, List<Column> columns, int most) {
    RelNode plan =
        queries.plan(
            "SELECT %s FROM %s LIMIT %s"
                .formatted(selected(columns), Queries.name(table), most + 1),
            table);
    String stored;
    if (table instanceof View) {
      stored = runView(plan);
    } else {
      Demands.of(plan).forEach(queries.workspace()::fetch);
      stored = queries.workspace().store(plan);
    }
    Excerpt read = part(stored, columns, Profile.Basis.FIRST_ROWS, Optional.empty());
    return read.rows() <= most
        ? new Excerpt(
            stored, read.columns(), read.rows(), Profile.Basis.ALL_ROWS, Optional.of(read.rows()))
        : part(
            queries.workspace().store(queries.plan("SELECT * FROM excerpt LIMIT " + most, read)),
            columns,
            Profile.Basis.FIRST_ROWS,
            Optional.empty());
  }

  private String runView(RelNode plan) {
    if (Expressions.needsModel(plan)) {
      throw refusal("has semantic calls, which are never run for a profile");
    } else if (Queries.tablesOf(plan).stream()
        .anyMatch(table -> table.kind() == Table.Kind.SYSTEM)) {
      throw refusal("reads Tufa's own tables, which have no profile");
    }
    Demands.of(plan).forEach(this::fetchWhole);
    return queries
        .workspace()
        .tryStore(plan, PATIENCE)
        .orElseThrow(() -> refusal("fails, or takes over %s s".formatted(PATIENCE.toSeconds())));
  }

  /** A view over only a part of its input would have rows that the real one has not. */
  private void fetchWhole(ForeignTable table, Demand demand) {
    long most = Math.min(demand.rows(), MOST_FOREIGN_ROWS + 1);
    queries.workspace().fetch(table, new Demand(demand.columns(), demand.alternatives(), most));
    if (most < demand.rows() && queries.count(table) >= most) {
      throw refusal(
          "reads over %s of %s".formatted(Figures.count(MOST_FOREIGN_ROWS, "row"), table.name()));
    }
  }

  private Optional<Long> count(Table table) {
    RelNode plan = queries.plan("SELECT COUNT(*) FROM " + Queries.name(table), table);
    return queries
        .workspace()
        .tryStore(plan, PATIENCE)
        .map(
            stored -> {
              try (Rows rows =
                  queries
                      .workspace()
                      .query(new StoredRows(plan.getCluster(), stored, plan.getRowType()))) {
                return Queries.number(rows);
              }
            });
  }

  private Excerpt part(
      String stored, List<Column> columns, Profile.Basis basis, Optional<Long> total) {
    List<Column> numbered =
        columns.isEmpty()
            ? List.of(Column.of("c0", "INTEGER"))
            : IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).named("c" + i))
                .toList();
    return new Excerpt(
        stored,
        numbered,
        queries.count(new Excerpt(stored, numbered, 0, basis, total)),
        basis,
        total);
  }

  private static String selected(List<Column> columns) {
    return columns.isEmpty()
        ? "1 AS c0"
        : IntStream.range(0, columns.size())
            .mapToObj(i -> Names.quoted(columns.get(i).name()) + " AS c" + i)
            .collect(joining(", "));
  }

  private static TufaException refusal(String why) {
    return new TufaException(
        ErrorCode.UNSUPPORTED,
        "The view " + why + ". Save its rows as a table or a materialized view to profile them.");
  }
}
