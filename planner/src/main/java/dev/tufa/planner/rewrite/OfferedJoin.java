package dev.tufa.planner.rewrite;

import dev.tufa.operators.Operators;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.operators.joinrewrite.JoinRewriter;
import dev.tufa.planner.rule.Planning;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.JoinSite;
import dev.tufa.planner.stage.Scope;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.rel.RelNode;

/** Reads the texts of the join that a node has, once for all the rules that may rewrite it. */
final class OfferedJoin {
  /** The join, and the operator that tries its rewrites. */
  record Found(JoinSite site, JoinRewriter rewriter) {}

  final Planning planning;
  private final Scope scope;
  private final boolean allowed;
  private final Map<RelDigest, Optional<Found>> found = new HashMap<>();

  /** A walk, which says what a rewrite is worth to it, wants too few rows for a join's audit. */
  OfferedJoin(Planning planning, Scope scope, double worth) {
    this.planning = planning;
    this.scope = scope;
    this.allowed =
        Double.isInfinite(worth) && JoinRewriter.isAllowed(planning.execution().settings());
  }

  Optional<Found> in(RelNode node) {
    if (!allowed) {
      return Optional.empty();
    }
    Execution execution = planning.execution();
    // A plan that is only priced must leave no count and no promise on the closing line.
    boolean binding = planning.attempts().binding();
    Supplier<Operators> operators =
        binding ? execution.operators() : () -> execution.operators().get().uncounted();
    return found.computeIfAbsent(
        node.getRelDigest(),
        digest ->
            JoinSite.of(node, scope, execution)
                .map(
                    site ->
                        new Found(
                            site,
                            operators
                                .get()
                                .rewriter(
                                    site.question(),
                                    site.texts(),
                                    binding ? Effort.PILOT : Effort.GLANCE))));
  }
}
