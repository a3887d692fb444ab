package dev.tufa.planner.rewrite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tufa.core.question.Answer;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.RewriteCosts;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.rewrite.Ending;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.estimate.Statistics;
import dev.tufa.planner.rule.NodeRule;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.stage.Census;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.Journal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Asks about each of a column's few values, and filters by those that pass. That is exact. */
final class MeansToValueList extends NodeRule<Filter> {
  private final Rewriter rewriter;
  private final Execution execution;

  MeansToValueList(Rewriter rewriter) {
    super(Filter.class);
    this.rewriter = rewriter;
    this.execution = rewriter.execution();
  }

  @Override
  protected Optional<RelNode> apply(Filter filter, RelBuilder builder) {
    if (execution.settings().get(Settings.REWRITE).equals("off") || readsChangingTable(filter)) {
      return Optional.empty();
    }
    return MeansFilter.of(filter, rewriter.attempts())
        .flatMap(
            means ->
                Statistics.unlessDataFails(() -> fewest(means))
                    .flatMap(found -> found)
                    .flatMap(text -> rewrite(means, text, rewriter.failureCheck(filter))));
  }

  /** A value that only a later scan finds would not be in the list, and so pass for FALSE. */
  private static boolean readsChangingTable(Filter filter) {
    return Expressions.nodes(Plans.unwrapped(filter))
        .filter(TableScan.class::isInstance)
        .flatMap(scan -> ((TableScan) scan).getTable().maybeUnwrap(Table.class).stream())
        .anyMatch(Table::mayChange);
  }

  /** Of the texts that some conjunct is wholly about, the one with the fewest values. */
  private Optional<RexNode> fewest(MeansFilter means) {
    Map<RexNode, Census> censuses =
        Maps.toMap(
            MeansFilter.columns(means.conjuncts()).stream()
                .filter(text -> !about(means, text).isEmpty())
                .toList(),
            text -> rewriter.census(means.project(List.of(text))));
    return censuses.entrySet().stream()
        .min(Comparator.comparingInt(entry -> entry.getValue().size()))
        .filter(entry -> !entry.getValue().isBulk())
        .filter(
            entry ->
                RewriteCosts.paysToList(
                    entry.getValue().size(), entry.getValue().total(), rewriter.worth()))
        .map(Map.Entry::getKey);
  }

  private Optional<RelNode> rewrite(
      MeansFilter found, RexNode text, BiConsumer<String, Answer> check) {
    List<RexNode> conjuncts = about(found, text);
    String call = found.spell(conjuncts);
    Supplier<Journal.Actual> watch = execution.journal().watch();
    if (!rewriter.attempts().binding()) {
      // The filter is priced as it stands, which is what the list will cost.
      execution
          .journal()
          .rewrote(call + " will become a list of the values that pass", watch.get());
      return Optional.empty();
    }
    MeansFilter means = found.fixed(execution.exchange());
    DistinctRows values = rewriter.census(means.project(List.of(text))).rows();
    List<Answer> answers =
        execution
            .operators()
            .get()
            .with(execution.settings().with("mode", "exact"))
            .filter(MeansFilter.condition(conjuncts), values, 0);
    for (int row = 0; row < values.size(); row++) {
      check.accept(requireNonNull(values.text(0, row)), answers.get(row));
    }
    List<String> passing =
        IntStream.range(0, values.size())
            .filter(row -> answers.get(row).equals(Answer.YES))
            .mapToObj(row -> requireNonNull(values.text(0, row)))
            .toList();
    RexNode predicate = new TextLists(execution.exchange(), means.builder()).isAmong(text, passing);
    execution
        .journal()
        .rewrote(Ending.ACCEPTED.describe(call, found.spell(List.of(predicate))), watch.get());
    return Optional.of(means.replace(conjuncts, predicate));
  }

  private static List<RexNode> about(MeansFilter means, RexNode text) {
    return means.conjuncts().stream()
        .filter(conjunct -> MeansFilter.columns(List.of(conjunct)).equals(List.of(text)))
        .toList();
  }
}
