package dev.tufa.spark.sql;

import static java.util.stream.Collectors.joining;

import dev.tufa.planner.sql.Relation;
import dev.tufa.planner.sql.SortKey;
import dev.tufa.planner.sql.SqlWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.util.Util;

/** Writes UNNEST. */
record Unnesting(SqlWriter<Value> plans) {
  Relation<Value> write(Uncollect unnest) {
    Relation<Value> lists = plans.write(unnest.getInput());
    return beside(lists, List.of(), lists.columns(), unnest.withOrdinality, false);
  }

  /** Lists of the left row's own need no join, which Spark would make of a LATERAL. */
  Optional<Relation<Value>> write(Correlate correlate) {
    if (!(correlate.getRight() instanceof Uncollect unnest
        && unnest.getInput() instanceof Project project
        && project.getVariablesSet().isEmpty()
        && project.getInput() instanceof Values one
        && one.getTuples().size() == 1
        && RelOptUtil.InputFinder.bits(project.getProjects(), null).isEmpty())) {
      return Optional.empty();
    }
    Relation<Value> left = plans.write(correlate.getLeft());
    List<Value> values = new ArrayList<>(left.columns());
    values.addAll(plans.expressions(correlate, left).write(project.getProjects()));
    Relation<Value> rows = plans.subqueries().select(left.unordered(), values, "");
    int width = left.columns().size();
    return Optional.of(
        beside(
                rows,
                rows.columns().subList(0, width),
                Util.skip(rows.columns(), width),
                unnest.withOrdinality,
                correlate.getJoinType() == JoinRelType.LEFT)
            .unordered());
  }

  /** A row for each place in the longest of the lists. */
  private Relation<Value> beside(
      Relation<Value> rows, List<Value> kept, List<Value> lists, boolean numbered, boolean outer) {
    if (!lists.stream().allMatch(list -> list.type().isList())) {
      throw Call.refusal("UNNEST", lists);
    }
    String alias = plans.subqueries().lastAlias() + "_items";
    boolean one = lists.size() == 1;
    String zipped =
        lists.stream()
            .map(list -> "coalesce(" + list.sql() + ", array())")
            .collect(joining(", ", "arrays_zip(", ")"));
    String from =
        "%s LATERAL VIEW %sposexplode(%s) %s AS place, item"
            .formatted(
                rows.from(), outer ? "OUTER " : "", one ? lists.get(0).sql() : zipped, alias);
    List<Value> values = new ArrayList<>(kept);
    for (int i = 0; i < lists.size(); i++) {
      var item =
          new Value(alias + (one ? ".item" : ".item.`" + i + "`"), lists.get(i).type().element());
      values.addAll(item.type().isStruct() ? item.fields() : List.of(item));
    }
    var place = new Value("(" + alias + ".place + 1L)", Type.BIGINT);
    if (numbered) {
      values.add(place);
    }
    List<SortKey<Value>> order = new ArrayList<>(rows.order());
    if (!order.isEmpty()) {
      order.add(new SortKey<>(place, false, false));
    }
    return plans.subqueries().select(new Relation<>(from, values, order), values, "");
  }
}
