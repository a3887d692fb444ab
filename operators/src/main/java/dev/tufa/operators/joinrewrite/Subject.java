package dev.tufa.operators.joinrewrite;

import dev.tufa.core.question.Question;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.join.Space;
import dev.tufa.operators.join.Verdicts;
import java.util.List;

/** The join that is to be rewritten. The space's left side holds the texts before MATCHES. */
record Subject(Question.Match question, Space space, JoinInput.Kept kept) {
  List<String> before() {
    return space.left.texts();
  }

  List<String> after() {
    return space.right.texts();
  }

  /**
   * Seen from the side that the query keeps, or else the larger, whose rows have fewer partners.
   */
  Space audited() {
    return kept == JoinInput.Kept.NEITHER && space.right.size() > space.left.size()
        ? space.mirror()
        : ordinary();
  }

  /** Seen from the side that an ordinary join's audit covers. */
  Space ordinary() {
    return kept == JoinInput.Kept.RIGHT ? space.mirror() : space;
  }

  Verdicts verdicts(StatementContext context, Asker asker) {
    return new Verdicts(context, asker, question, before(), after());
  }
}
