package dev.tufa.planner.rewrite;

import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.rewrite.Checked;
import dev.tufa.operators.rewrite.Outcome;
import dev.tufa.planner.rule.NodeRule;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.Journal;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Turns a MEANS conjunct into the few values that the LLM names. It is checked, not certified. */
final class MeansToCheckedValues extends NodeRule<Filter> {
  private final Rewriter rewriter;
  private final Execution execution;

  MeansToCheckedValues(Rewriter rewriter) {
    super(Filter.class);
    this.rewriter = rewriter;
    this.execution = rewriter.execution();
  }

  @Override
  protected Optional<RelNode> apply(Filter filter, RelBuilder builder) {
    return MeansFilter.of(filter, rewriter.attempts())
        .filter(
            means ->
                execution.settings().get(Settings.REWRITE).equals("all")
                    && rewriter.takesProposals())
        .flatMap(
            means ->
                MeansFilter.calls(means.conjuncts()).stream()
                    .filter(call -> standsAlone(means, call))
                    .flatMap(call -> rewrite(means, call, rewriter.failureCheck(filter)).stream())
                    .findFirst());
  }

  private static boolean standsAlone(MeansFilter means, RexCall call) {
    return means.conjuncts().contains(call)
        && means.conjuncts().stream()
                .flatMap(Expressions::parts)
                .filter(
                    part ->
                        Expressions.isSemanticCall(part)
                            && MeansFilter.question((RexCall) part)
                                .equals(MeansFilter.question(call)))
                .count()
            == 1;
  }

  private Optional<RelNode> rewrite(
      MeansFilter found, RexCall call, BiConsumer<String, Answer> check) {
    Question.Filter question = MeansFilter.question(call);
    RexNode text = MeansFilter.text(call);
    String words = found.spell(List.of(call));
    Optional<Formula> formula = rewriter.formula(question, found.project(List.of(text)), words);
    Optional<List<String>> values = formula.flatMap(Formula::wholeValues);
    if (values.isEmpty()
        || rewriter.isTooLarge(found.project(List.of(text)))
        || !rewriter.attempts().isFirst(getClass(), question)) {
      return Optional.empty();
    }
    Supplier<Journal.Actual> watch = execution.journal().watch();
    MeansFilter means = found.fixed(execution.exchange());
    Optional<Outcome<List<String>>> outcome =
        rewriter
            .trials()
            .values(
                question,
                rewriter.census(means.project(List.of(text))).rows(),
                values.get(),
                check);
    if (outcome.isEmpty()) {
      return Optional.empty();
    }
    Optional<RexNode> predicate =
        outcome
            .get()
            .result()
            .map(
                passing ->
                    new TextLists(execution.exchange(), means.builder()).isAmong(text, passing));
    String account =
        outcome.get().ending().describe(words, found.spell(List.of(formula.get().over(text))));
    Journal.Actual actual = watch.get();
    if (predicate.isPresent() && !actual.promises().contains(Promise.EXACT)) {
      account += ", which is " + new Checked().describe();
      rewriter.trials().warnOfCheck(account);
    }
    execution.journal().rewrote(account, actual);
    return predicate.map(passes -> means.replace(List.of(call), passes));
  }
}
