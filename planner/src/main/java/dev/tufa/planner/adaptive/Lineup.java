package dev.tufa.planner.adaptive;

import com.google.common.collect.Iterables;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.planner.semantic.RowGoal;
import dev.tufa.planner.stage.Exchange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;

/** Stored rows in the order in which they are wanted, each with its place in its group. */
final class Lineup {
  private final RelBuilder builder;
  private final Exchange exchange;
  private final List<RexNode> groups;
  private final RelNode placed;
  private final int width;

  Lineup(RelNode source, RowGoal.Goal goal, Exchange exchange) {
    this.builder = Plans.builder(source.getCluster());
    this.exchange = exchange;
    this.groups = goal.groups();
    this.width = source.getRowType().getFieldCount();
    RelNode rows = exchange.store(source);
    builder.push(rows);
    RexNode number = builder.field(width);
    if (goal.keys().isEmpty() && groups.isEmpty()) {
      this.placed = builder.build();
      return;
    }
    List<RexNode> order = new ArrayList<>();
    for (int i = 0; i < goal.keys().size(); i++) {
      RelFieldCollation way = goal.order().getFieldCollations().get(i);
      RexNode key =
          way.direction.isDescending() ? builder.desc(goal.keys().get(i)) : goal.keys().get(i);
      order.add(
          way.nullDirection == RelFieldCollation.NullDirection.FIRST
              ? builder.nullsFirst(key)
              : builder.nullsLast(key));
    }
    order.add(number);
    // Counting the rows before each one numbers them from 0.
    RexNode place =
        builder
            .count()
            .over()
            .partitionBy(groups)
            .orderBy(order)
            .rowsBetween(builder.unboundedPreceding(), builder.preceding(builder.literal(1)))
            .toRex();
    builder.project(Iterables.concat(Util.skipLast(builder.fields()), List.of(place)));
    this.placed = Plans.withoutLastColumn(exchange.store(builder.build()));
  }

  /**
   * The rows with a place from one number up to another, of the groups that have none of the found
   * rows.
   */
  RelNode window(long from, long to, List<RelNode> found) {
    builder.push(placed);
    builder.filter(
        builder.greaterThanOrEqual(builder.field(width), builder.literal(from)),
        builder.lessThan(builder.field(width), builder.literal(to)));
    if (!groups.isEmpty() && !found.isEmpty()) {
      found.forEach(rows -> builder.push(rows).project(groups));
      builder.union(true, found.size()).distinct();
      builder.join(
          JoinRelType.LEFT,
          IntStream.range(0, groups.size())
              .mapToObj(i -> builder.equals(groups.get(i), builder.field(2, 1, i)))
              .toList());
      builder.filter(builder.isNull(builder.field(width + 1)));
    }
    builder.sort(width);
    return builder.project(builder.fields().subList(0, width)).build();
  }

  long count(RelNode rows) {
    return exchange.count(rows, Integer.MAX_VALUE);
  }
}
