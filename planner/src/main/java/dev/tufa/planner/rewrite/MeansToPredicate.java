package dev.tufa.planner.rewrite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.DistinctRows;
import dev.tufa.planner.rule.NodeRule;
import dev.tufa.planner.stage.Exchange;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Turns a filter's whole semantic condition into the LLM's predicate, if an audit allows it. */
final class MeansToPredicate extends NodeRule<Filter> {
  private final Rewriter rewriter;
  private final Exchange exchange;

  MeansToPredicate(Rewriter rewriter) {
    super(Filter.class);
    this.rewriter = rewriter;
    this.exchange = rewriter.execution().exchange();
  }

  @Override
  protected Optional<RelNode> apply(Filter filter, RelBuilder builder) {
    return MeansFilter.of(filter, rewriter.attempts())
        .filter(means -> rewriter.takesProposals())
        .flatMap(
            means ->
                formulas(means)
                    .filter(found -> isNew(means))
                    .flatMap(found -> rewrite(means, found, rewriter.failureCheck(filter))));
  }

  /** One for each call, or else none. A question has one formula, whatever it is asked of. */
  private Optional<Map<RexNode, Formula>> formulas(MeansFilter means) {
    Map<Question, Optional<Formula>> byQuestion = new HashMap<>();
    Map<RexNode, Formula> formulas = new HashMap<>();
    for (RexCall call : MeansFilter.calls(means.conjuncts())) {
      Optional<Formula> formula =
          byQuestion.computeIfAbsent(
              MeansFilter.question(call),
              question ->
                  rewriter.formula(
                      question,
                      means.project(List.of(MeansFilter.text(call))),
                      means.spell(List.of(call))));
      if (formula.isEmpty()) {
        return Optional.empty();
      }
      formulas.put(call, formula.get());
    }
    return Optional.of(formulas);
  }

  private boolean isNew(MeansFilter means) {
    return rewriter.attempts().isFirst(getClass(), MeansFilter.condition(means.conjuncts()));
  }

  private Optional<RelNode> rewrite(
      MeansFilter found, Map<RexNode, Formula> formulas, BiConsumer<String, Answer> check) {
    MeansFilter means = found.fixed(exchange);
    RelBuilder builder = means.builder();
    var lists = new TextLists(exchange, builder);
    List<RexNode> columns = MeansFilter.columns(means.conjuncts());
    RexNode key = columns.size() == 1 ? columns.get(0) : lists.key(columns);
    List<RexNode> read = Stream.concat(columns.stream(), Stream.of(key)).distinct().toList();
    RelNode texts = means.project(read);
    Map<RexNode, Formula> safe =
        Maps.transformValues(formulas, formula -> formula.orNull(builder.getRexBuilder()));
    RexNode predicate =
        columns.size() == 1 && formulas.values().stream().noneMatch(Formula::mayFail)
            ? builder.and(substitute(means, formulas, TextLists::raw), builder.isNotNull(key))
            : substitute(means, safe, column -> column);
    return rewriter
        .test(
            found.spell(means.conjuncts()),
            found.spell(List.of(substitute(means, formulas, column -> column))),
            texts,
            substitute(
                means, safe, column -> RexInputRef.of(read.indexOf(column), texts.getRowType())),
            rows ->
                rewriter
                    .trials()
                    .predicate(MeansFilter.condition(means.conjuncts()), rows, check)
                    .map(
                        passing ->
                            lists.except(
                                predicate,
                                key,
                                corrected(rows, passing, true),
                                corrected(rows, passing, false))))
        .map(corrected -> means.replace(means.conjuncts(), corrected));
  }

  private static RexNode substitute(
      MeansFilter means, Map<RexNode, Formula> formulas, UnaryOperator<RexNode> column) {
    return means.withLeaves(
        leaf -> {
          Formula formula = formulas.get(leaf);
          return formula == null
              ? column.apply(leaf)
              : formula.over(column.apply(MeansFilter.text((RexCall) leaf)));
        });
  }

  /** The keys of the rows that pass, or that do not, in spite of the predicate. */
  private static List<String> corrected(DistinctRows rows, BitSet passing, boolean passes) {
    int value = rows.columns() - 1;
    return IntStream.range(0, rows.size())
        .filter(
            row ->
                passing.get(row) == passes && Boolean.parseBoolean(rows.text(value, row)) != passes)
        .mapToObj(row -> requireNonNull(rows.text(value - 1, row)))
        .toList();
  }
}
