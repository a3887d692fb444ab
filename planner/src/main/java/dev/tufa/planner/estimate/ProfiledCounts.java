package dev.tufa.planner.estimate;

import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Profile;
import dev.tufa.planner.engine.Table;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.sql.SqlKind;

/** The counts that the profile of an unchanged table gives exactly, so that none is scanned for. */
record ProfiledCounts(Engine engine) {
  /** A column of a table whose profile is about all its rows. */
  private record Known(long rows, Profile.Values values) {}

  Optional<Long> of(RelNode vertex) {
    RelNode node = vertex.stripped();
    if (node instanceof TableScan scan) {
      return profile(scan).map(Profile::rows);
    } else if (node instanceof Project project) {
      return of(project.getInput());
    } else if (node instanceof Aggregate groups
        && Aggregate.isSimple(groups)
        && groups.getGroupCount() == 1) {
      return column(groups.getInput(), groups.getGroupSet().nth(0))
          .map(known -> known.values().distinct() + Math.min(1, known.values().nulls()));
    } else if (node instanceof Filter filter
        && filter.getCondition() instanceof RexCall test
        && (test.isA(SqlKind.IS_NULL) || test.isA(SqlKind.IS_NOT_NULL))
        && test.getOperands().get(0) instanceof RexInputRef tested) {
      return column(filter.getInput(), tested.getIndex())
          .map(
              known ->
                  test.isA(SqlKind.IS_NULL)
                      ? known.values().nulls()
                      : known.rows() - known.values().nulls());
    }
    return Optional.empty();
  }

  private Optional<Known> column(RelNode vertex, int index) {
    RelNode node = vertex.stripped();
    if (node instanceof Project project
        && project.getProjects().get(index) instanceof RexInputRef plain) {
      return column(project.getInput(), plain.getIndex());
    } else if (node instanceof TableScan scan) {
      return profile(scan)
          .filter(profile -> profile.basis() == Profile.Basis.ALL_ROWS)
          .flatMap(
              profile ->
                  profile
                      .of(scan.getRowType().getFieldNames().get(index))
                      .map(values -> new Known(profile.rowsRead(), values)));
    }
    return Optional.empty();
  }

  private Optional<Profile> profile(TableScan scan) {
    return scan.getTable().maybeUnwrap(Table.class).flatMap(engine::knownProfile);
  }
}
