package dev.tufa.planner.estimate;

import dev.tufa.cost.Range;
import dev.tufa.operators.forecast.Prospect;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;

/** Finds the texts that a stage will meet, though stages before it have yet to run. */
final class Prospects {
  private final Statistics statistics;
  private final Cardinality cardinality;
  private final Map<CorrelationId, RelNode> outers = new HashMap<>();

  Prospects(Statistics statistics, Cardinality cardinality) {
    this.statistics = statistics;
    this.cardinality = cardinality;
  }

  /** Notes which rows the subqueries of a plan know by each variable. */
  void bind(RelNode plan) {
    Expressions.nodes(plan)
        .forEach(
            node ->
                node.getVariablesSet().forEach(variable -> outers.put(variable, node.getInput(0))));
  }

  /** Empty if the texts are themselves answers, or come from a node that cannot be seen through. */
  Optional<Prospect> of(RelNode input, List<RexNode> texts) {
    Optional<RexCorrelVariable> outer =
        texts.stream()
            .flatMap(Expressions::parts)
            .filter(RexCorrelVariable.class::isInstance)
            .map(RexCorrelVariable.class::cast)
            .findFirst();
    if (outer.isPresent()) {
      RelNode rows = outers.get(outer.get().id);
      return rows == null || !RelOptUtil.InputFinder.bits(texts, null).isEmpty()
          ? Optional.empty()
          : of(rows, overOuterRows(texts, outer.get().id, rows));
    }
    return Origin.of(input, texts).flatMap(origin -> read(origin, cardinality.rows(input)));
  }

  /** The texts that SUMMARIZE's aggregate gathers, of all the groups together. */
  Optional<Prospect> gathered(RelNode node, RexNode list) {
    if (node instanceof Project project) {
      return gathered(project.getInput(), Expressions.below(list, project));
    } else if (node instanceof Aggregate aggregate) {
      int call = RelOptUtil.InputFinder.bits(list).length() - 1 - aggregate.getGroupCount();
      RelBuilder builder = Plans.builder(node.getCluster()).push(aggregate.getInput());
      return call < 0
          ? Optional.empty()
          : of(
              aggregate.getInput(),
              builder.fields(aggregate.getAggCallList().get(call).getArgList()));
    }
    return node.getInputs().size() == 1 ? gathered(node.getInput(0), list) : Optional.empty();
  }

  private Optional<Prospect> read(Origin origin, Range rows) {
    List<RexNode> texts = origin.values().stream().map(Prospects::unguarded).toList();
    var plain = new Origin(origin.rows(), texts, origin.cuts());
    if (!plain.isClassical() || Expressions.isCorrelated(plain.projected())) {
      return Optional.empty();
    }
    Range kept =
        origin.cuts().stream().map(cut -> kept(cut, origin)).reduce(Range.ONE, Range::times);
    Range matter = texts.equals(origin.values()) ? Range.ONE : Range.ANY_SHARE;
    return statistics
        .texts(plain.projected())
        .map(
            all -> {
              // A text is left if any of its rows is.
              double repeats =
                  IntStream.range(0, all.rows().size())
                      .mapToLong(all.rows()::weight)
                      .average()
                      .orElse(1);
              Range left =
                  new Range(
                      kept.low(),
                      1 - Math.pow(1 - kept.likely(), repeats),
                      1 - Math.pow(1 - kept.high(), repeats));
              Range scale = all.scale().times(left);
              // A correlated input's rows are those for one outer row.
              boolean bounded =
                  origin.cuts().stream().anyMatch(Sort.class::isInstance)
                      && origin.cuts().stream().noneMatch(Expressions::isCorrelated);
              return all.withScale(
                  (bounded ? scale.min(rows.times(1.0 / Math.max(1, all.rows().size()))) : scale)
                      .times(matter));
            });
  }

  /** At a join, what the other side loses this side loses too. */
  private Range kept(RelNode cut, Origin origin) {
    if (cut instanceof Join join
        && join.getJoinType() == JoinRelType.INNER
        && !join.getCondition().isAlwaysTrue()) {
      return join.getInputs().stream()
          .filter(side -> Expressions.nodes(side).noneMatch(origin.rows()::equals))
          .map(cardinality::survival)
          .reduce(new Range(0, 1, 1), Range::times);
    }
    return cardinality.kept(cut);
  }

  /** A text without the guard that makes it NULL, if that guard needs answers. */
  private static RexNode unguarded(RexNode text) {
    return text instanceof RexCall guarded
            && guarded.isA(SqlKind.CASE)
            && guarded.getOperands().size() == 3
            && Expressions.needsModel(guarded.getOperands().get(0))
        ? guarded.getOperands().get(1)
        : text;
  }

  private static List<RexNode> overOuterRows(
      List<RexNode> texts, CorrelationId variable, RelNode rows) {
    return new RexShuttle() {
      @Override
      public RexNode visitFieldAccess(RexFieldAccess access) {
        return access.getReferenceExpr() instanceof RexCorrelVariable row && row.id.equals(variable)
            ? RexInputRef.of(access.getField().getIndex(), rows.getRowType())
            : super.visitFieldAccess(access);
      }

      @Override
      public RexNode visitCorrelVariable(RexCorrelVariable row) {
        return row;
      }
    }.apply(texts);
  }
}
