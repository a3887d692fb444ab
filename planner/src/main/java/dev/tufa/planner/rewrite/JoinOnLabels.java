package dev.tufa.planner.rewrite;

import dev.tufa.operators.joinrewrite.Attempt;
import dev.tufa.operators.joinrewrite.JoinRewriter;
import java.util.Optional;

/** Turns a join to a short list of labels into a classification of the other side. */
final class JoinOnLabels extends JoinRule {
  JoinOnLabels(OfferedJoin offered) {
    super(offered);
  }

  @Override
  Optional<Attempt> attempt(JoinRewriter rewriter, double share) {
    return rewriter.onLabels(share);
  }
}
