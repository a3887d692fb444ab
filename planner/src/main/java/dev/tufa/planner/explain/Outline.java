package dev.tufa.planner.explain;

import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import dev.tufa.core.meter.Promise;
import dev.tufa.cost.Range;
import dev.tufa.operators.forecast.Forecast;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticJoin;
import dev.tufa.planner.stage.Journal;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;

/** Makes steps of a plan's nodes, leaving out the projections that only carry columns along. */
final class Outline {
  private final Estimator estimator;
  private final Journal journal;
  private final Function<RelNode, Optional<Forecast>> forecasts;
  private final boolean ran;
  private final Set<RelNode> walked = Sets.newIdentityHashSet();
  private final Set<Object> shown = new HashSet<>();

  /**
   * The forecasts are those of the semantic nodes.
   *
   * @param ran whether the plan has run, so that only counted rows are to be shown
   */
  Outline(
      Estimator estimator,
      Journal journal,
      Function<RelNode, Optional<Forecast>> forecasts,
      boolean ran) {
    this.estimator = estimator;
    this.journal = journal;
    this.forecasts = forecasts;
    this.ran = ran;
  }

  Step of(RelNode node, Optional<Range> rows) {
    if (node instanceof StoredRows stored && journal.origin(stored).isPresent()) {
      Optional<Range> count = Optional.of(estimator.rows(node));
      return shown.add(stored.name())
          ? of(journal.origin(stored).orElseThrow(), count)
          : Step.classical("The same rows again", count, List.of());
    } else if (node instanceof Materialize once && !shown.add(once.key())) {
      return Step.classical("The same rows again", rows, List.of());
    } else if (node instanceof Project && subqueries(node).findAny().isEmpty()) {
      return of(node.getInput(0), rows);
    } else if (node instanceof Filter filter
        && filter.getCondition() instanceof RexInputRef
        && filter.getInput() instanceof SemanticColumn column
        && column.use() == SemanticColumn.Use.CONDITION) {
      return of(column, rows);
    }
    boolean priced = Estimator.isPriced(node) && !walked.contains(node);
    if (node instanceof RowGoal goal) {
      walked.addAll(Estimator.pipeline(goal));
    }
    RelNode parent =
        node instanceof SemanticJoin join && SemanticJoin.isPlainJoin(join.getInput())
            ? join.getInput()
            : node;
    List<Step> inputs =
        Streams.concat(
                parent.getInputs().stream().map(input -> of(input, rows(input, node))),
                subqueries(node)
                    .map(
                        query ->
                            Step.classical(
                                "Subquery",
                                Optional.empty(),
                                List.of(of(query, rows(query, query))))))
            .toList();
    if (!priced) {
      return Step.classical(Titles.of(node), rows, inputs);
    }
    Optional<Forecast> forecast = forecasts.apply(node);
    Optional<Journal.Actual> actual = journal.actual(node);
    List<String> notes =
        actual
            .map(spent -> spent.promises().stream().map(Promise::describe).toList())
            .orElseGet(() -> forecast.map(Forecast::method).stream().toList());
    return new Step(Titles.of(node), notes, rows, forecast.map(Forecast::estimate), actual, inputs);
  }

  /** Inside classical work only the tables are counted, since counting the rest would run it. */
  private Optional<Range> rows(RelNode input, RelNode parent) {
    if (Expressions.isReadable(input) ? Expressions.hasWork(parent) || isTable(input) : !ran) {
      return Optional.of(estimator.rows(input));
    }
    return ran || !Expressions.isReadable(input)
        ? Optional.empty()
        : Optional.of(estimator.rowsUnmeasured(input));
  }

  private static boolean isTable(RelNode node) {
    return node instanceof Project ? isTable(node.getInput(0)) : node.getInputs().isEmpty();
  }

  /** Those that have semantic work, or had. */
  private Stream<RelNode> subqueries(RelNode node) {
    return Expressions.subqueries(node).stream()
        .filter(
            query ->
                Expressions.nodes(query)
                    .anyMatch(
                        part ->
                            Estimator.isPriced(part)
                                || (part instanceof StoredRows stored
                                    && journal.origin(stored).isPresent()
                                    && !shown.contains(stored.name()))));
  }
}
