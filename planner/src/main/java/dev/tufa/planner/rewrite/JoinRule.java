package dev.tufa.planner.rewrite;

import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.joinrewrite.Attempt;
import dev.tufa.operators.joinrewrite.JoinRewriter;
import dev.tufa.operators.joinrewrite.Links;
import dev.tufa.planner.rule.NodeRule;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.Journal;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/** Puts a classical join in the place of a semantic one, if its guesses pass their audit. */
abstract class JoinRule extends NodeRule<RelNode> {
  private final OfferedJoin offered;

  JoinRule(OfferedJoin offered) {
    super(RelNode.class);
    this.offered = offered;
  }

  abstract Optional<Attempt> attempt(JoinRewriter rewriter, double share);

  @Override
  protected final Optional<RelNode> apply(RelNode node, RelBuilder builder) {
    return offered
        .in(node)
        .filter(
            found ->
                offered
                    .planning
                    .attempts()
                    .isFirst(getClass(), found.site().question(), found.rewriter().fingerprint()))
        .flatMap(this::rewrite);
  }

  private Optional<RelNode> rewrite(OfferedJoin.Found found) {
    Execution execution = offered.planning.execution();
    Supplier<Journal.Actual> watch = execution.journal().watch();
    Optional<Attempt> attempt = attempt(found.rewriter(), execution.shares().next());
    Journal.Actual spent = watch.get();
    String call = "MATCHES USING '%s'".formatted(found.site().question().instruction());
    if (attempt.isEmpty()) {
      if (spent.judgments() > 0) {
        execution.journal().rewrote("none proposed for " + call, spent);
      }
      return Optional.empty();
    }
    if (attempt.get().audited()) {
      execution.shares().takePart(JoinCosts.REWRITE_PART);
    }
    found.site().checkAnswered(attempt.get().failures());
    Optional<Links> links = attempt.get().links();
    execution
        .journal()
        .rewrote(
            "%s into %s%s"
                .formatted(call, attempt.get().description(), links.isPresent() ? "" : ", dropped"),
            spent);
    return links.map(found.site()::linked);
  }
}
