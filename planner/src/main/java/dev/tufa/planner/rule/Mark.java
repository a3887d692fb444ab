package dev.tufa.planner.rule;

import java.util.Arrays;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.hint.HintPredicates;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.rel.hint.RelHint;

/** Says that a rule has been at a join, so that it does not come again in the same planning. */
enum Mark {
  ORDERED,
  REDUCED;

  /** Calcite accepts only the hints that it has been told of. */
  static void declare(RelOptCluster cluster) {
    HintStrategyTable.Builder table = HintStrategyTable.builder();
    Arrays.stream(values()).forEach(mark -> table.hintStrategy(mark.name(), HintPredicates.JOIN));
    cluster.setHintStrategies(table.build());
  }

  boolean isOn(Join join) {
    return join.getHints().contains(hint());
  }

  RelNode putOn(Join join) {
    return join.attachHints(List.of(hint()));
  }

  static RelNode removeAll(RelNode node) {
    return node instanceof Join join && !join.getHints().isEmpty()
        ? join.withHints(List.of())
        : node;
  }

  private RelHint hint() {
    return RelHint.builder(name()).build();
  }
}
