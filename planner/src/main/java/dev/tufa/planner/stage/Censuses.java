package dev.tufa.planner.stage;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelDigest;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/** One statement's censuses, which its forecasts, rewrites and stages share. */
public final class Censuses {
  private final Workspace workspace;
  private final Table<RelDigest, List<RexNode>, Census> taken = HashBasedTable.create();

  /** A fragment without its projections, which differ with the rule that built it. */
  private record Key(RelDigest rows, List<RexNode> values) {
    static Key of(RelNode fragment) {
      RelNode rows = fragment.stripped();
      List<RexNode> values =
          List.copyOf(fragment.getCluster().getRexBuilder().identityProjects(rows.getRowType()));
      while (rows instanceof Project project && project.getVariablesSet().isEmpty()) {
        values = Expressions.substitute(values, project.getProjects());
        rows = project.getInput().stripped();
      }
      return new Key(rows.getRelDigest(), values);
    }
  }

  Censuses(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The census of a fragment, from an earlier scan if there was one. */
  public Census of(RelNode fragment) {
    if (Expressions.mayVary(fragment)) {
      return fresh(fragment);
    }
    Key key = Key.of(fragment);
    return taken.row(key.rows()).computeIfAbsent(key.values(), unused -> fresh(fragment));
  }

  /** How many rows a fragment has, if some census of them says so. */
  public Optional<Long> count(RelNode fragment) {
    return taken.row(Plans.belowProjections(fragment).getRelDigest()).values().stream()
        .findFirst()
        .map(Census::total);
  }

  public Census fresh(RelNode fragment) {
    return new Census(workspace, fragment);
  }

  Optional<Census> earlier(RelNode fragment) {
    Key key = Key.of(fragment);
    return Optional.ofNullable(taken.get(key.rows(), key.values()));
  }
}
