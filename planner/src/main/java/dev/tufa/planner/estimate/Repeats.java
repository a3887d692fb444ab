package dev.tufa.planner.estimate;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.SemanticColumn;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/** Finds stages that cost nothing, because the statement has asked their question already. */
final class Repeats {
  private Repeats() {}

  /** Whether a stage below this one asks the same question about all the same texts. */
  static boolean isOne(SemanticColumn column) {
    Optional<List<Object>> work = work(column);
    return work.isPresent()
        && Expressions.nodes(column.getInput())
            .anyMatch(node -> node instanceof SemanticColumn below && work(below).equals(work));
  }

  private static Optional<List<Object>> work(SemanticColumn column) {
    return Origin.of(column.getInput(), List.of(column.expression()))
        .map(origin -> work(origin.rows(), origin.values().get(0)));
  }

  private static List<Object> work(RelNode rows, RexNode call) {
    return rows instanceof Project project
        ? work(project.getInput(), Expressions.below(call, project))
        : List.of(rows.getRelDigest(), call);
  }
}
