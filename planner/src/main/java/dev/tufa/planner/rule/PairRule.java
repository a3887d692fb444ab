package dev.tufa.planner.rule;

import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;

/** A rule that looks at a node and its first input. */
abstract class PairRule<P extends RelNode, C extends RelNode> extends NodeRule<P> {
  private final Class<C> child;

  PairRule(Class<P> parent, Class<C> child) {
    super(parent);
    this.child = child;
  }

  /** What should take the parent's place, if anything. */
  abstract Optional<RelNode> apply(P parent, C child, RelBuilder builder);

  @Override
  protected final Optional<RelNode> apply(P parent, RelBuilder builder) {
    RelNode input = parent.getInput(0);
    return child.isInstance(input) ? apply(parent, child.cast(input), builder) : Optional.empty();
  }
}
