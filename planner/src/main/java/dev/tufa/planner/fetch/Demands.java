package dev.tufa.planner.fetch;

import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.Restriction;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.stage.Probes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Carries what each node needs of its input down to the scans.
 *
 * <p>A restriction may go into either side of any join: the rows that lose their partner by it get
 * NULLs, which the condition above then rejects.
 */
public final class Demands {
  private final Map<Table, Demand> found = new LinkedHashMap<>();

  /** What is needed of one node's rows. */
  private record Need(ImmutableBitSet columns, List<Restriction> restrictions, long rows) {
    static Need of(ImmutableBitSet columns, List<Restriction> restrictions) {
      return new Need(columns, restrictions, Demand.ALL_ROWS);
    }

    static Need all(RelNode node) {
      return of(ImmutableBitSet.range(node.getRowType().getFieldCount()), List.of());
    }
  }

  private Demands() {}

  /** What is needed of the tables that lie outside the engine. */
  public static Map<ForeignTable, Demand> of(RelNode plan) {
    Map<ForeignTable, Demand> foreign = new LinkedHashMap<>();
    ofAllTables(plan)
        .forEach(
            (table, demand) -> {
              if (table instanceof ForeignTable outside) {
                foreign.put(outside, demand);
              }
            });
    return foreign;
  }

  public static Map<Table, Demand> ofAllTables(RelNode plan) {
    var demands = new Demands();
    demands.visit(plan, Need.all(plan));
    return demands.found;
  }

  private void visit(RelNode node, Need need) {
    if (Probes.isProbe(node)) {
      Expressions.nodes(node).forEach(below -> demand(below, Demand.NOTHING));
      return;
    }
    demand(node, new Demand(need.columns(), Set.of(need.restrictions()), need.rows()));
    Expressions.subqueries(node).forEach(query -> visit(query, Need.all(query)));
    for (int i = 0; i < node.getInputs().size(); i++) {
      RelNode input = node.getInput(i);
      Need below = below(node, i, need);
      // A subquery may read any column of its outer row.
      ImmutableBitSet columns =
          node.getVariablesSet().isEmpty() ? below.columns() : Need.all(input).columns();
      boolean wholeInput = Expressions.of(node).stream().anyMatch(Expressions::seesOtherRows);
      visit(
          input,
          wholeInput
              ? Need.of(columns, List.of())
              : new Need(columns, below.restrictions(), below.rows()));
    }
  }

  private void demand(RelNode node, Demand demand) {
    if (node instanceof TableScan scan) {
      scan.getTable()
          .maybeUnwrap(Table.class)
          .ifPresent(table -> found.merge(table, demand, Demand::or));
    }
  }

  private static Need below(RelNode node, int input, Need need) {
    if (node instanceof Filter filter) {
      return tested(need, filter.getCondition(), true);
    } else if (node instanceof Project project) {
      List<RexNode> values = project.getProjects();
      return new Need(
          reads(need.columns().asList().stream().map(values::get).toList()),
          moved(
              need,
              column -> values.get(column) instanceof RexInputRef plain ? plain.getIndex() : -1),
          need.rows());
    } else if (node instanceof Sort sort) {
      return sorted(sort, need);
    } else if (node instanceof Aggregate aggregate) {
      int keys = Aggregate.isSimple(aggregate) ? aggregate.getGroupCount() : 0;
      return Need.of(
          ImmutableBitSet.of(RelOptUtil.getAllFields(aggregate)),
          moved(need, column -> column < keys ? aggregate.getGroupSet().nth(column) : -1));
    } else if (node instanceof LogicalJoin join && join.getJoinType().projectsRight()) {
      return side(join, input, need);
    }
    return Need.all(node.getInput(input));
  }

  private static Need sorted(Sort sort, Need need) {
    ImmutableBitSet columns =
        need.columns().union(ImmutableBitSet.of(sort.getCollation().getKeys()));
    if (sort.fetch == null && sort.offset == null) {
      return Need.of(columns, need.restrictions());
    }
    boolean anyRowsDo = sort.fetch != null && sort.getCollation().getKeys().isEmpty();
    long rows = (long) (Plans.count(sort.fetch) + Plans.count(sort.offset));
    return new Need(columns, List.of(), anyRowsDo ? rows : Demand.ALL_ROWS);
  }

  private static Need side(Join join, int input, Need need) {
    int start = input == 0 ? 0 : join.getLeft().getRowType().getFieldCount();
    int end = start + join.getInput(input).getRowType().getFieldCount();
    boolean keepsUnmatched = join.getJoinType().generatesNullsOn(1 - input);
    Need both = tested(need, join.getCondition(), !keepsUnmatched);
    return Need.of(
        both.columns().get(start, end).shift(-start),
        moved(both, column -> column < end ? column - start : -1));
  }

  private static Need tested(Need need, RexNode condition, boolean dropsRows) {
    return Need.of(
        need.columns().union(reads(List.of(condition))),
        Stream.concat(
                need.restrictions().stream(),
                dropsRows ? Restrictions.in(condition).stream() : Stream.empty())
            .toList());
  }

  /** The restrictions on other column numbers; a negative one drops its restriction. */
  private static List<Restriction> moved(Need need, IntUnaryOperator column) {
    return need.restrictions().stream()
        .map(restriction -> restriction.on(column.applyAsInt(restriction.column())))
        .filter(restriction -> restriction.column() >= 0)
        .toList();
  }

  private static ImmutableBitSet reads(List<RexNode> values) {
    return RelOptUtil.InputFinder.bits(values, null);
  }
}
