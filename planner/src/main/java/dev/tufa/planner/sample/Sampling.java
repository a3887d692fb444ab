package dev.tufa.planner.sample;

import static java.util.Objects.requireNonNull;

import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;

/** Turns each {@link EstimateCount} into classical aggregates and a semantic call of those. */
public record Sampling(boolean everyRow, LongSupplier seed) {
  /** For a plan whose columns alone are wanted. */
  public static final Sampling ANY = new Sampling(false, () -> 0);

  public RelNode apply(RelNode plan) {
    return Expressions.nodes(plan).anyMatch(Sampling::estimates) ? visit(plan) : plan;
  }

  private RelNode visit(RelNode original) {
    RelNode node =
        Expressions.mapSubqueries(Expressions.mapInputs(original, this::visit), this::visit);
    return estimates(node) ? replace((Aggregate) node) : node;
  }

  private static boolean estimates(RelNode node) {
    return node instanceof Aggregate aggregate
        && aggregate.getAggCallList().stream().anyMatch(Sampling::isEstimate);
  }

  private static boolean isEstimate(AggregateCall call) {
    return call.getAggregation().equals(EstimateCount.FUNCTION);
  }

  private RelNode replace(Aggregate aggregate) {
    var project = (Project) aggregate.getInput();
    RelBuilder builder = Plans.builder(aggregate.getCluster());
    List<RexNode> columns = withoutConditions(aggregate, project);
    Map<AggregateCall, Draw> draws = new LinkedHashMap<>();
    aggregate.getAggCallList().stream()
        .filter(Sampling::isEstimate)
        .forEach(
            call ->
                draws.computeIfAbsent(call, unused -> new Draw(builder, call, project, columns)));
    builder.push(
        LogicalProject.create(
            project.getInput(),
            List.of(),
            columns,
            (List<String>) null,
            project.getVariablesSet()));

    List<AggregateCall> calls = new ArrayList<>();
    Map<AggregateCall, Integer> positions = new HashMap<>();
    for (AggregateCall call : new LinkedHashSet<>(aggregate.getAggCallList())) {
      positions.put(call, aggregate.getGroupCount() + calls.size());
      Draw draw = draws.get(call);
      calls.addAll(draw == null ? List.of(call) : draw.gather(aggregate.getGroupSet(), this));
    }
    keepConstants(builder, columns);
    builder.push(
        aggregate.copy(
            aggregate.getTraitSet(),
            builder.build(),
            aggregate.getGroupSet(),
            aggregate.getGroupSets(),
            calls));

    List<RexNode> values = new ArrayList<>(builder.fields().subList(0, aggregate.getGroupCount()));
    for (AggregateCall call : aggregate.getAggCallList()) {
      int position = requireNonNull(positions.get(call));
      Draw draw = draws.get(call);
      values.add(draw == null ? builder.field(position) : draw.result(position, this));
    }
    return builder.project(values, aggregate.getRowType().getFieldNames()).build();
  }

  /** The aggregate's inputs, with NULL for each condition that only estimates read. */
  private static List<RexNode> withoutConditions(Aggregate aggregate, Project project) {
    Set<Integer> read = new HashSet<>(aggregate.getGroupSet().asList());
    for (AggregateCall call : aggregate.getAggCallList()) {
      read.add(call.filterArg);
      read.addAll(call.getCollation().getKeys());
      read.addAll(isEstimate(call) ? List.of() : call.getArgList());
    }
    List<RexNode> columns = new ArrayList<>(project.getProjects());
    RexBuilder rex = project.getCluster().getRexBuilder();
    IntStream.range(0, columns.size())
        .filter(i -> !read.contains(i))
        .forEach(i -> columns.set(i, rex.makeNullLiteral(columns.get(i).getType())));
    return columns;
  }

  /** The engine wants some operands of aggregates as constants, and finds them only right below. */
  private static void keepConstants(RelBuilder builder, List<RexNode> columns) {
    List<RexNode> fields = new ArrayList<>(builder.fields());
    IntStream.range(0, columns.size())
        .filter(i -> RexUtil.isConstant(columns.get(i)) && !Expressions.needsModel(columns.get(i)))
        .forEach(i -> fields.set(i, columns.get(i)));
    builder.project(fields);
  }
}
