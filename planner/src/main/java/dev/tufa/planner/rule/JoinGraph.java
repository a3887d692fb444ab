package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.SemanticJoin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;

/** The tables of some inner joins, and all their conjuncts, over the tables' columns in one row. */
final class JoinGraph {
  /**
   * Some of the tables, joined.
   *
   * @param columns the number in the whole graph of each of the plan's columns
   */
  record Part(RelNode plan, List<Integer> columns) {
    /** Whether it has all that the conjunct reads. */
    boolean covers(RexNode conjunct) {
      return ImmutableBitSet.of(columns).contains(RelOptUtil.InputFinder.bits(conjunct));
    }

    /** An expression of the graph, over the plan's columns. */
    RexNode local(RexNode expression) {
      return expression.accept(
          new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
              return RexInputRef.of(columns.indexOf(column.getIndex()), plan.getRowType());
            }
          });
    }
  }

  private final List<Part> tables = new ArrayList<>();
  private final List<RexNode> conjuncts = new ArrayList<>();
  private final List<RexNode> output;
  private int width;

  JoinGraph(RelNode top) {
    this.output = add(top);
  }

  List<Part> tables() {
    return tables;
  }

  List<RexNode> conjuncts() {
    return conjuncts;
  }

  /** The columns of the top node. */
  List<RexNode> output() {
    return output;
  }

  private List<RexNode> add(RelNode node) {
    if (!isJoins(node)) {
      int start = width;
      width += node.getRowType().getFieldCount();
      tables.add(new Part(node, ImmutableIntList.range(start, width)));
      return RexUtil.shift(
          List.<RexNode>copyOf(
              node.getCluster().getRexBuilder().identityProjects(node.getRowType())),
          start);
    }
    List<RexNode> columns =
        node.getInputs().stream().flatMap(input -> add(input).stream()).toList();
    List<RexNode> own = Expressions.substitute(Expressions.of(node), columns);
    if (node instanceof Project) {
      return own;
    }
    conjuncts.addAll(RelOptUtil.conjunctions(own.get(0)));
    return columns;
  }

  private static boolean isJoins(RelNode node) {
    if (node instanceof Join join) {
      return SemanticJoin.isPlainJoin(join) && !Mark.ORDERED.isOn(join);
    }
    boolean transparent =
        node instanceof Filter filter
            ? Expressions.isMovable(filter.getCondition())
            : node instanceof Project project
                && project.getProjects().stream().allMatch(RexInputRef.class::isInstance);
    return transparent && isJoins(node.getInput(0));
  }
}
