package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Lifter;
import dev.tufa.planner.stage.Probes;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/** Tools learn a query's columns by adding LIMIT 0 or WHERE 1 = 0, and that must cost nothing. */
final class DropWorkOfProbe extends NodeRule<RelNode> {
  DropWorkOfProbe() {
    super(RelNode.class);
  }

  @Override
  protected Optional<RelNode> apply(RelNode node, RelBuilder builder) {
    return Probes.isProbe(node)
        ? Optional.of(Probes.withoutAnswers(Lifter.lift(node)))
        : Optional.empty();
  }
}
