package dev.tufa.planner.explain;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import dev.tufa.core.meter.Figures;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.semantic.Materialize;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** What each kind of node is called in a plan. */
public final class Titles {
  private Titles() {}

  public static String of(RelNode node) {
    if (node instanceof SemanticColumn column) {
      return (column.use() == SemanticColumn.Use.CONDITION
              ? "Semantic filter: "
              : "Semantic column: ")
          + Wording.of(column.expression(), column.getInput());
    } else if (node instanceof SemanticJoin join) {
      RexNode on = join.getInput() instanceof Join sides ? sides.getCondition() : join.classical();
      return "Semantic join: "
          + Stream.of(on, join.classical(), join.match())
              .distinct()
              .filter(part -> !part.isAlwaysTrue())
              .map(part -> Wording.of(part, join.getInput()))
              .collect(joining(" AND "));
    } else if (node instanceof RowGoal goal) {
      return "Stop early: at "
          + Figures.count(goal.goal().rows(), "row")
          + list(" for each ", goal.goal().groups(), node);
    } else if (node instanceof TableScan) {
      return "Scan: " + Wording.table(node);
    } else if (node instanceof Project project) {
      return "Select" + list(": ", project.getProjects(), node);
    } else if (node instanceof Filter filter) {
      return "Filter: " + Wording.of(filter.getCondition(), filter.getInput());
    } else if (node instanceof Join join) {
      return join.getCondition().isAlwaysTrue() && join.getJoinType() == JoinRelType.INNER
          ? "Cross join"
          : capitalized(join.getJoinType().name())
              + " join: "
              + Wording.of(join.getCondition(), join.getInputs())
                  .replaceFirst(
                      "^row_number\\d* = row_number\\d*$", "the matches, back to their rows");
    } else if (node instanceof Aggregate aggregate) {
      return "Aggregate"
          + list(
              " by ",
              Plans.builder(node.getCluster())
                  .push(aggregate.getInput())
                  .fields(aggregate.getGroupSet()),
              node);
    } else if (node instanceof Sort sort) {
      return of(sort);
    } else if (node instanceof SetOp set) {
      return capitalized(set.kind.name()) + (set.all ? " all" : "");
    } else if (node instanceof Materialize) {
      return "Run once";
    }
    return node instanceof StoredRows
        ? "Stored rows"
        : node.getRelTypeName()
            .replace("Logical", "")
            .replace("Uncollect", "Unnest")
            .replace("Correlate", "Lateral join")
            .replace("RepeatUnion", "Recursion");
  }

  private static String of(Sort sort) {
    List<String> parts = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      parts.add(
          Wording.of(RexInputRef.of(key.getFieldIndex(), sort.getRowType()), sort.getInput())
              + (key.direction.isDescending() ? " DESC" : "")
              + (key.nullDirection == RelFieldCollation.NullDirection.FIRST ? " NULLS FIRST" : ""));
    }
    boolean sorts = !parts.isEmpty();
    if (sort.fetch != null || !sorts) {
      parts.add(
          (sorts ? "limit " : "")
              + (sort.fetch == null
                  ? "all rows"
                  : Figures.count((long) Plans.count(sort.fetch), "row")));
    }
    if (sort.offset != null) {
      parts.add("offset " + Figures.count((long) Plans.count(sort.offset)));
    }
    return (sorts ? "Sort by " : "Limit: ") + String.join(", ", parts);
  }

  private static String list(String words, List<RexNode> expressions, RelNode node) {
    return expressions.isEmpty()
        ? ""
        : words
            + expressions.stream()
                .map(expression -> Wording.of(expression, node.getInput(0)))
                .collect(joining(", "));
  }

  private static String capitalized(String word) {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, word);
  }
}
