package dev.tufa.planner.rewrite;

import dev.tufa.operators.joinrewrite.Attempt;
import dev.tufa.operators.joinrewrite.JoinRewriter;
import java.util.Optional;

/** Turns a join into one on a class for each side, if the LLM says that its condition splits so. */
final class JoinOnClasses extends JoinRule {
  JoinOnClasses(OfferedJoin offered) {
    super(offered);
  }

  @Override
  Optional<Attempt> attempt(JoinRewriter rewriter, double share) {
    return rewriter.onClasses(share);
  }
}
